pkg_check_modules(collation REQUIRED IMPORTED_TARGET icu-i18n)
gavel_library(contest PUBLIC gavel_model PRIVATE PkgConfig::collation)

pkg_check_modules(collation REQUIRED IMPORTED_TARGET icu-i18n icu-uc)
gavel_library(contest PUBLIC gavel_model PRIVATE Boost::headers PkgConfig::collation)

pkg_check_modules(md4c REQUIRED IMPORTED_TARGET md4c)
gavel_library(statement PUBLIC gavel_model PRIVATE PkgConfig::md4c Boost::url)

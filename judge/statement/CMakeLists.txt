pkg_check_modules(md4c REQUIRED IMPORTED_TARGET md4c)
pkg_check_modules(xml2 REQUIRED IMPORTED_TARGET libxml-2.0)
gavel_library(statement PUBLIC gavel_model PRIVATE PkgConfig::md4c PkgConfig::xml2 Boost::url)
add_subdirectory(booklet)

pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl)
gavel_library(client PUBLIC gavel_package Boost::json
              PRIVATE Boost::url PkgConfig::curl)

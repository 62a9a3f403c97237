pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET GLOBAL icu-uc)
find_library(GAVEL_LIBCSV csv REQUIRED)
gavel_library(base PUBLIC fmt::fmt Boost::json Threads::Threads
              PRIVATE PkgConfig::sodium PkgConfig::yaml PkgConfig::icu ${GAVEL_LIBCSV} Boost::headers)

pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)
gavel_library(base PUBLIC fmt::fmt Threads::Threads PRIVATE PkgConfig::sodium PkgConfig::yaml Boost::headers)

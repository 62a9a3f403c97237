pkg_check_modules(nats REQUIRED IMPORTED_TARGET libnats)
gavel_library(queue PUBLIC gavel_base PRIVATE PkgConfig::nats)

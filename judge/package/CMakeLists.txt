gavel_library(package PUBLIC gavel_model PRIVATE PkgConfig::archive)

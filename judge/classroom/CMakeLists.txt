gavel_library(classroom PUBLIC gavel_search PRIVATE PkgConfig::icu)

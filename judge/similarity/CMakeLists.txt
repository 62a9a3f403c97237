gavel_library(similarity HOT PUBLIC gavel_toolchain)

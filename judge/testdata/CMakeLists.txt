gavel_library(testdata FOLDERS plan PUBLIC gavel_package gavel_toolchain)

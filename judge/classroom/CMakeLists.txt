gavel_library(classroom PUBLIC gavel_search)

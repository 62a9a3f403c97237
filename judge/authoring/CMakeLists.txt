gavel_library(authoring PUBLIC gavel_search)

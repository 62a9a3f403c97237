gavel_library(worker PUBLIC gavel_queue gavel_search)

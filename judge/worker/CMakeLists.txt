gavel_library(worker PUBLIC gavel_client gavel_queue gavel_search)

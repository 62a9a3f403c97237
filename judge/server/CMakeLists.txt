add_subdirectory(statement)
gavel_library(server PUBLIC gavel_worker gavel_store gavel_report gavel_web)

gavel_library(server PUBLIC gavel_worker gavel_store gavel_report gavel_web)

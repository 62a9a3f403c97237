gavel_library(store PUBLIC gavel_contest)

gavel_library(contest PUBLIC gavel_model)

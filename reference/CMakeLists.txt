gavel_library(reference)

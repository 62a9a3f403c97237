gavel_library(checkers HOT)

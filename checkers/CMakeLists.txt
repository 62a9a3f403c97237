gavel_library(checkers)

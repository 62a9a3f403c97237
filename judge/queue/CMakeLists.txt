gavel_library(queue PUBLIC gavel_base)

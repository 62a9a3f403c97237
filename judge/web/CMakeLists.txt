gavel_library(web PUBLIC gavel_base)

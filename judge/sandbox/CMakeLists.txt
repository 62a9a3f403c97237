gavel_library(sandbox PUBLIC gavel_base)

gavel_library(model PUBLIC gavel_base gavel_spec)

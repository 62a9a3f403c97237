gavel_library(toolchain PUBLIC gavel_sandbox gavel_model)

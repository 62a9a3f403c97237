gavel_library(spec PUBLIC gavel_generators)

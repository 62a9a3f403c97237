gavel_library(spec FOLDERS language check make edit PUBLIC gavel_generators)

gavel_library(spec FOLDERS language check make edit text PUBLIC gavel_generators)

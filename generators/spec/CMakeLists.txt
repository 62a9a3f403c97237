gavel_library(spec HOT FOLDERS language check make edit text PUBLIC gavel_generators)

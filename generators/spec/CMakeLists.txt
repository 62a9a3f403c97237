gavel_library(spec HOT FOLDERS language check make edit text infer PUBLIC gavel_generators)

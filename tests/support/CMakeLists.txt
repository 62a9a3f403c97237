gavel_library(test_support PUBLIC gavel_base)
set_source_files_properties(paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "GAVEL_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";GAVEL_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

gavel_library(generators)
add_subdirectory(spec)

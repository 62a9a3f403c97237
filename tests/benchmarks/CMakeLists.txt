# Not part of `all`, and never run as a test: scripts/benchmark builds and runs it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(benchmarks EXCLUDE_FROM_ALL ${sources})
target_link_libraries(benchmarks PRIVATE gavel_test_support gavel_server gavel_authoring
                                         gavel_classroom)
set_target_properties(benchmarks PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
add_dependencies(benchmarks gavel)

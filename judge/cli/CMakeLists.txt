find_package(CLI11 REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(gavel ${sources})
target_link_libraries(gavel PRIVATE gavel_server gavel_authoring gavel_classroom gavel_report
                                    gavel_booklet CLI11::CLI11)
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS GAVEL_VERSION="${PROJECT_VERSION}")
set_target_properties(gavel PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
add_subdirectory(portable)

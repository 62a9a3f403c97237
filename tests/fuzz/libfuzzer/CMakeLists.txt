# Needs clang, and everything compiled with -fsanitize=fuzzer-no-link: see scripts/release-check.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  file(GLOB targets CONFIGURE_DEPENDS ../*_target.cpp)
  add_executable(fuzzer entry.cpp ${targets})
  target_link_libraries(fuzzer PRIVATE gavel_server gavel_classroom -fsanitize=fuzzer)
  set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endif()

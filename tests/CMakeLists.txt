find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# gavel_tests(NAME target...)
# Makes NAME_tests from the *_test.cpp files and helpers in the current folder.
function(gavel_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE gavel_test_support GTest::gmock GTest::gtest_main
                                              ${ARGN})
  # Tests spend their time in the code under test; optimising them would only slow the build.
  target_compile_options(${name}_tests PRIVATE -O0)
  set_target_properties(${name}_tests PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  add_test(NAME ${name} COMMAND ${name}_tests)
  set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endfunction()

# gavel_tests_also_unprivileged(NAME)
# Runs NAME_tests a second time without root, where the sandbox takes another path.
function(gavel_tests_also_unprivileged name)
  add_dependencies(${name}_tests gavel)
  add_test(NAME ${name}_unprivileged COMMAND "${PROJECT_SOURCE_DIR}/tests/support/unprivileged"
           "$<TARGET_FILE:gavel>" "$<TARGET_FILE:${name}_tests>")
  set_tests_properties(${name}_unprivileged PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77)
endfunction()

file(GLOB_RECURSE lists CONFIGURE_DEPENDS */CMakeLists.txt)
list(REMOVE_ITEM lists "${CMAKE_CURRENT_LIST_FILE}")
list(FILTER lists EXCLUDE REGEX "/(fixtures|node_modules)/")
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()

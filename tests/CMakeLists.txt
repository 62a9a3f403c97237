find_package(GTest REQUIRED)

# CTest starts these suites first, so that no core is left idle while one of them ends the run.
set(slow_suites problems end_to_end setting formats toolchain browser fleet harden)

# gavel_add_test(NAME SUITE COMMAND...)
function(gavel_add_test name suite)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900)
  if(suite IN_LIST slow_suites)
    set_tests_properties(${name} PROPERTIES COST 1000)
  endif()
endfunction()

# gavel_tests(NAME [SHARDS count] target...)
# Makes NAME_tests from the *_test.cpp files and helpers in the current folder. With SHARDS, its
# tests are dealt out to NAME_1, NAME_2 and so on, which CTest can run side by side.
function(gavel_tests name)
  cmake_parse_arguments(arg "" "SHARDS" "" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE gavel_test_support GTest::gmock GTest::gtest_main
                                              ${arg_UNPARSED_ARGUMENTS})
  # Tests spend their time in the code under test; optimising them would only slow the build.
  target_compile_options(${name}_tests PRIVATE -O0)
  set_target_properties(${name}_tests PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  if(NOT arg_SHARDS)
    gavel_add_test(${name} ${name} ${name}_tests)
    return()
  endif()
  foreach(shard RANGE 1 ${arg_SHARDS})
    math(EXPR index "${shard} - 1")
    gavel_add_test(${name}_${shard} ${name} ${name}_tests)
    set_tests_properties(${name}_${shard} PROPERTIES
      ENVIRONMENT "GTEST_TOTAL_SHARDS=${arg_SHARDS};GTEST_SHARD_INDEX=${index}")
  endforeach()
endfunction()

# gavel_tests_also_unprivileged(NAME)
# Runs NAME_tests a second time without root, where the sandbox takes another path.
function(gavel_tests_also_unprivileged name)
  add_dependencies(${name}_tests gavel)
  gavel_add_test(${name}_unprivileged ${name} "${PROJECT_SOURCE_DIR}/tests/support/unprivileged"
                 "$<TARGET_FILE:gavel>" "$<TARGET_FILE:${name}_tests>")
  set_tests_properties(${name}_unprivileged PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

file(GLOB_RECURSE lists CONFIGURE_DEPENDS */CMakeLists.txt)
list(REMOVE_ITEM lists "${CMAKE_CURRENT_LIST_FILE}")
list(FILTER lists EXCLUDE REGEX "/(fixtures|node_modules)/")
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()

cmake_minimum_required(VERSION 3.25)
project(Gavel VERSION 0.2.0 DESCRIPTION "Grades programs, makes test data, hosts contests"
        LANGUAGES CXX)

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(FATAL_ERROR "Gavel needs Linux: its sandbox is made of Linux kernel features.")
endif()

option(GAVEL_TESTS "Build the tests and benchmarks" OFF)
option(GAVEL_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

include(cmake/CompilerCache.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)
include(cmake/Embed.cmake)

add_subdirectory(reference)
add_subdirectory(generators)
add_subdirectory(checkers)
add_subdirectory(judge)
include(cmake/Install.cmake)

if(GAVEL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

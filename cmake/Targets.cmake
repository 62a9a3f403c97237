# What every target of ours shares: includes are spelled from the root, and warnings are on.
add_library(gavel_options INTERFACE)
target_include_directories(gavel_options INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_options(gavel_options INTERFACE
  -Wall -Wextra -Wshadow
  # Designated initialisers leave the other members at their defaults on purpose.
  -Wno-missing-field-initializers
  # GCC 12 reports these inside the standard library's own strings and optionals.
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>"
  $<$<BOOL:${GAVEL_WERROR}>:-Werror>)
# GCC 14.2 at -O1 drops the values of a list that is passed to std::min and then to std::clamp: this
# analysis wrongly finds them unread. Which other releases after 12 do so is not known.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  target_compile_options(gavel_options INTERFACE -fno-ipa-modref)
endif()

# gavel_library(NAME [HOT] [FOLDERS sub...] [PUBLIC target...] [PRIVATE target...])
# Makes gavel_NAME from the sources in the current folder and in the named subfolders; of headers
# alone if there are none. A HOT one loops over test data, and is worth the time that -O2 takes.
function(gavel_library name)
  cmake_parse_arguments(arg "HOT" "" "FOLDERS;PUBLIC;PRIVATE" ${ARGN})
  list(TRANSFORM arg_FOLDERS APPEND "/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp ${arg_FOLDERS})
  if(sources)
    add_library(gavel_${name} STATIC ${sources})
    set_property(GLOBAL APPEND PROPERTY GAVEL_LIBRARIES gavel_${name})
    target_link_libraries(gavel_${name} PUBLIC gavel_options ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    target_compile_options(gavel_${name} PRIVATE $<$<AND:$<BOOL:${arg_HOT}>,$<CONFIG:Release>>:-O2>)
  else()
    add_library(gavel_${name} INTERFACE)
    target_link_libraries(gavel_${name} INTERFACE gavel_options ${arg_PUBLIC})
  endif()
endfunction()

# gavel_embed(TARGET FUNCTION BASE folder FILES file... [DEPENDS target...])
# Puts files into the program. Defines, for the target's own header to declare,
#   std::span<const gavel::EmbeddedFile> gavel::FUNCTION();
# FILES are relative to BASE, which is also how they are named. They may be made by the build.
function(gavel_embed target function)
  cmake_parse_arguments(arg "" "BASE" "FILES;DEPENDS" ${ARGN})
  set(symbols "")
  set(entries "")
  set(paths "")
  foreach(name IN LISTS arg_FILES)
    list(LENGTH paths index)
    set(symbol "gavel_${function}_${index}")
    list(APPEND paths "${arg_BASE}/${name}")
    string(APPEND symbols
      "asm(R\"asm(.pushsection .rodata\n${symbol}: .incbin \"${arg_BASE}/${name}\"\n"
      "${symbol}_end:\n.popsection)asm\");\n"
      "extern \"C\" [[gnu::visibility(\"hidden\")]] const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND entries "      {\"${name}\", {${symbol}, ${symbol}_end}},\n")
  endforeach()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include <vector>
#include "judge/base/embedded.hpp"
@symbols@
namespace gavel {
std::span<const EmbeddedFile> @function@() {
  static const std::vector<EmbeddedFile> files = {
@entries@  };
  return files;
}
}
]])
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${paths}")
  # A compiler cache does not see the files that the assembler reads, so it must not take part.
  add_library(embedded_${function} OBJECT "${source}")
  set_target_properties(embedded_${function} PROPERTIES CXX_COMPILER_LAUNCHER "" UNITY_BUILD OFF)
  target_link_libraries(embedded_${function} PRIVATE gavel_options)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:embedded_${function}>)
  if(arg_DEPENDS)
    add_dependencies(embedded_${function} ${arg_DEPENDS})
  endif()
endfunction()

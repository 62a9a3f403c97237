# A target of its own, which compiles apart from the rest of package/. Each needs the other.
gavel_library(function PRIVATE gavel_package)
target_link_libraries(gavel_package PRIVATE gavel_function)

file(GLOB templates CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/template" template/*.*)
gavel_embed(gavel_function function_templates BASE "${CMAKE_CURRENT_SOURCE_DIR}/template"
  FILES ${templates})

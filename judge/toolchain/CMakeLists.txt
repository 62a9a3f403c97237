gavel_library(toolchain PUBLIC gavel_sandbox gavel_model PRIVATE Boost::json)
gavel_embed(gavel_toolchain make_script BASE "${CMAKE_CURRENT_SOURCE_DIR}" FILES make.sh)
gavel_embed(gavel_toolchain built_in_languages BASE "${CMAKE_CURRENT_SOURCE_DIR}"
            FILES languages.yaml)
file(GLOB headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     "${PROJECT_SOURCE_DIR}/reference/*.hpp" "${PROJECT_SOURCE_DIR}/generators/*.hpp"
     "${PROJECT_SOURCE_DIR}/checkers/*.hpp")
gavel_embed(gavel_toolchain library_headers BASE "${PROJECT_SOURCE_DIR}" FILES ${headers})

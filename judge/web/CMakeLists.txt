gavel_library(web PUBLIC gavel_base)

# A build without a build type is a developer's, and pays for npm only when asked to.
find_program(GAVEL_NPM npm)
if(GAVEL_NPM AND CMAKE_BUILD_TYPE)
  set(web_by_default ON)
else()
  set(web_by_default OFF)
endif()
option(GAVEL_WEB "Build the pages of `gavel serve`; needs npm" ${web_by_default})

set(out "${CMAKE_CURRENT_BINARY_DIR}")
if(NOT GAVEL_WEB)
  message(STATUS "Building without the pages of `gavel serve`; -DGAVEL_WEB=ON adds them")
  gavel_embed(gavel_web web_packs BASE "${out}")
  return()
endif()
if(NOT GAVEL_NPM)
  message(FATAL_ERROR "GAVEL_WEB needs npm. Install it (apt install npm), or pass -DGAVEL_WEB=OFF.")
endif()
find_program(GAVEL_NODE NAMES node nodejs REQUIRED)

# The packages go into the build folder, so that building leaves the sources untouched. The tests'
# tools are fetched only when there are tests.
set(manifests package.json package-lock.json .npmrc)
list(TRANSFORM manifests PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
add_custom_command(OUTPUT "${out}/packages.stamp"
  COMMAND "${CMAKE_COMMAND}" -E copy ${manifests} "${out}"
  COMMAND "${GAVEL_NPM}" ci --loglevel=error "--$<IF:$<BOOL:${GAVEL_TESTS}>,include,omit>=dev"
  COMMAND "${CMAKE_COMMAND}" -E touch "${out}/packages.stamp"
  DEPENDS ${manifests}
  COMMENT "Fetching the pages' npm packages (-DGAVEL_WEB=OFF builds without them)"
  VERBATIM)

file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS src/*)
add_custom_command(OUTPUT "${out}/pages.pack"
  COMMAND "${GAVEL_NODE}" "${CMAKE_CURRENT_SOURCE_DIR}/build.mjs" "${out}"
  DEPENDS "${out}/packages.stamp" build.mjs tsconfig.json ${web_sources}
  COMMENT "Bundling the pages"
  VERBATIM)
add_custom_target(web_pages DEPENDS "${out}/pages.pack")
gavel_embed(gavel_web web_packs BASE "${out}" FILES pages.pack DEPENDS web_pages)

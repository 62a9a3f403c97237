find_package(pugixml REQUIRED)
find_path(TOMLPLUSPLUS_HEADERS toml++/toml.h REQUIRED)
gavel_library(package FOLDERS cms fps hydro icpc library_checker native plain polygon tps write
  PUBLIC gavel_model PRIVATE gavel_booklet PkgConfig::archive PkgConfig::sodium pugixml::pugixml)
add_subdirectory(function)

# An exported problem takes the sources that parse input.yaml and validate along with it.
set(spec_folder "${PROJECT_SOURCE_DIR}/generators/spec")
file(GLOB validator_sources CONFIGURE_DEPENDS RELATIVE "${spec_folder}"
  "${spec_folder}/language/*" "${spec_folder}/check/*")
gavel_embed(gavel_package validator_sources BASE "${spec_folder}"
  FILES node.hpp spec.hpp validate.hpp ${validator_sources})

# And those of the adapters, and of the comparisons that other judges lack.
file(GLOB adapter_sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
  write/adapters/* "${PROJECT_SOURCE_DIR}/checkers/*.?pp")
gavel_embed(gavel_package adapter_sources BASE "${PROJECT_SOURCE_DIR}" FILES ${adapter_sources})

gavel_embed(gavel_package cms_adapters BASE "${CMAKE_CURRENT_SOURCE_DIR}/cms/adapters"
  FILES gavel_adapter.cpp)
gavel_embed(gavel_package hydro_adapters BASE "${CMAKE_CURRENT_SOURCE_DIR}/hydro/adapters"
  FILES foreign_jury.cpp icpc_interactor.h testlib.h)

# Each folder is a unit, so that an edit does not compile all formats again.
get_target_property(sources gavel_package SOURCES)
list(FILTER sources INCLUDE REGEX "\\.cpp$")
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME unit)
  set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${unit})
endforeach()
set_target_properties(gavel_package PROPERTIES UNITY_BUILD_MODE GROUP)

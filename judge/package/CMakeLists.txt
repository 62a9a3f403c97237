find_package(pugixml REQUIRED)
gavel_library(package FOLDERS icpc native plain polygon write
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

find_package(pugixml REQUIRED)
gavel_library(package FOLDERS icpc native plain polygon write
  PUBLIC gavel_model PRIVATE PkgConfig::archive PkgConfig::sodium pugixml::pugixml)

find_package(pugixml REQUIRED)
gavel_library(report PUBLIC gavel_model Boost::json PRIVATE pugixml::pugixml)

find_package(pugixml REQUIRED)
gavel_tests(end_to_end pugixml::pugixml Boost::json gavel_package SHARDS 2)
add_dependencies(end_to_end_tests gavel)

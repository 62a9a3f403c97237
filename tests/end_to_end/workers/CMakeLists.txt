gavel_tests(fleet gavel_server)
add_dependencies(fleet_tests gavel)

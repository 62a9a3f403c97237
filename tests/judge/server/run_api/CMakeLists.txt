gavel_tests(run_api gavel_server)
add_dependencies(run_api_tests gavel)

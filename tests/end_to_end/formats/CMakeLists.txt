gavel_tests(formats gavel_authoring)
add_dependencies(formats_tests gavel)

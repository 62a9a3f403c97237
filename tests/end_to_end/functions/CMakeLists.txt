gavel_tests(functions gavel_grading)
add_dependencies(functions_tests gavel)

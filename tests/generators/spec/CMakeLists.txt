gavel_tests(spec gavel_package)

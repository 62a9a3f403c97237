gavel_tests(base gavel_base)

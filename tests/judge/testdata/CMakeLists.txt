gavel_tests(testdata gavel_grading)

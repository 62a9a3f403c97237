gavel_tests(similarity gavel_report)

gavel_tests(http gavel_http)

gavel_tests(dispatch gavel_server)

gavel_tests(site gavel_server)

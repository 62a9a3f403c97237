gavel_tests(client gavel_client)

gavel_tests(store gavel_store)

gavel_tests(worker gavel_worker)

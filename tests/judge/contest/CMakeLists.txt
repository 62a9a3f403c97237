gavel_tests(contest gavel_contest)

gavel_tests(coverage gavel_coverage)

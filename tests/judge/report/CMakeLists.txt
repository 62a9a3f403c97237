gavel_tests(report gavel_report)

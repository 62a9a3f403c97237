gavel_tests(problems SHARDS 3 gavel_authoring gavel_package gavel_report)

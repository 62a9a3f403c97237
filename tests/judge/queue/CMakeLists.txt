gavel_tests(queue gavel_queue PkgConfig::sodium)

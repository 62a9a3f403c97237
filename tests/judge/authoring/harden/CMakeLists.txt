gavel_tests(harden gavel_authoring)

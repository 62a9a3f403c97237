gavel_tests(package gavel_package PkgConfig::archive)

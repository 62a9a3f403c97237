gavel_tests(setting Boost::json gavel_package)
add_dependencies(setting_tests gavel)

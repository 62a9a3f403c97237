gavel_tests(end_to_end Boost::json gavel_package)
if(TARGET end_to_end_tests)
  add_dependencies(end_to_end_tests gavel)
endif()

gavel_tests(end_to_end Boost::json)
if(TARGET end_to_end_tests)
  add_dependencies(end_to_end_tests gavel)
endif()

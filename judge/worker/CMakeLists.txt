find_package(OpenSSL REQUIRED)
gavel_library(worker PUBLIC gavel_queue gavel_search PRIVATE Boost::json Boost::url OpenSSL::SSL)
set_source_files_properties(http_client.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

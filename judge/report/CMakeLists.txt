gavel_library(report PUBLIC gavel_model Boost::json)

gavel_library(grading PUBLIC gavel_testdata)

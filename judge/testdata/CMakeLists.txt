gavel_library(testdata FOLDERS plan PUBLIC gavel_running)

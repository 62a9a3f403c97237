gavel_library(search PUBLIC gavel_diagnosis)

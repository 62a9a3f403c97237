gavel_library(diagnosis PUBLIC gavel_grading)
gavel_embed(gavel_diagnosis diagnosis_hooks BASE "${CMAKE_CURRENT_SOURCE_DIR}/hooks"
            FILES sitecustomize.py)

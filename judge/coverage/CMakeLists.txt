gavel_library(coverage PUBLIC gavel_search)
gavel_embed(gavel_coverage coverage_hooks BASE "${CMAKE_CURRENT_SOURCE_DIR}/hooks"
            FILES gavel_trace.c gavel_trace.py)

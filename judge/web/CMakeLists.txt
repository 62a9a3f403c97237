gavel_library(web PUBLIC gavel_base)
gavel_embed(gavel_web web_packs BASE "${CMAKE_CURRENT_BINARY_DIR}")

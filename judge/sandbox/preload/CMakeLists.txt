# Loaded into Python, so it needs the C library alone.
add_library(gavel-fork MODULE fork.cpp)
target_link_libraries(gavel-fork PRIVATE gavel_options ${CMAKE_DL_LIBS})
target_compile_options(gavel-fork PRIVATE -fno-exceptions -fno-sanitize=all)
target_link_options(gavel-fork PRIVATE -s -Wl,--as-needed,-z,now -fno-sanitize=all)
configure_file(sitecustomize.py . COPYONLY)

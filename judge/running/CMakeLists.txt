gavel_library(running FOLDERS types sanitizers unit_tests
              PUBLIC gavel_package gavel_toolchain gavel_checkers)
gavel_embed(gavel_running sanitizer_hooks BASE "${CMAKE_CURRENT_SOURCE_DIR}/sanitizers/hooks"
            FILES gavel_hooks.c gavel_leaks.c)
gavel_embed(gavel_running unit_test_runners BASE "${CMAKE_CURRENT_SOURCE_DIR}/unit_tests/runners"
            FILES gavel_runner.py gavel_runner.cpp GavelRunner.java)

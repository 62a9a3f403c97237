# Compiles through ccache, unless the user names another launcher or, as an empty one, none.
find_program(GAVEL_CCACHE ccache)
if(GAVEL_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  # With paths relative to the checkout, a new clone finds what another one has compiled.
  set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" "${GAVEL_CCACHE}")
  add_compile_options("-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")
endif()

# `cmake --install` and `cpack`; docs/install.md lists what goes where.
set(CMAKE_INSTALL_DOCDIR share/doc/gavel CACHE PATH "Where the guides are installed")
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Libraries from outside the system's folders, such as conda's, must be found afterwards too.
set_target_properties(gavel PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS gavel)
install(DIRECTORY docs/ TYPE DOC)

# The sandbox hides share/gavel and include/gavel of the program's own prefix, since they hold
# solutions. So these two do not follow CMAKE_INSTALL_DATADIR and CMAKE_INSTALL_INCLUDEDIR.
set(gavel_headers include/gavel)
install(DIRECTORY problems DESTINATION share/gavel USE_SOURCE_PERMISSIONS
        REGEX "/data/secret$" EXCLUDE PATTERN ".*" EXCLUDE)
install(DIRECTORY reference generators DESTINATION ${gavel_headers}
        FILES_MATCHING PATTERN "*.hpp" REGEX "/generators/spec$" EXCLUDE)
install(FILES checkers/compare.hpp checkers/custom.hpp DESTINATION ${gavel_headers}/checkers)

# find_package(Gavel)
set(gavel_package "${CMAKE_INSTALL_LIBDIR}/cmake/Gavel")
install(TARGETS gavel_checkers)
configure_package_config_file(cmake/GavelConfig.cmake.in GavelConfig.cmake
  INSTALL_DESTINATION "${gavel_package}" PATH_VARS gavel_headers CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(GavelConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/GavelConfig.cmake"
              "${PROJECT_BINARY_DIR}/GavelConfigVersion.cmake" DESTINATION "${gavel_package}")

# Installs what the program prints when given the remaining arguments.
function(gavel_install_output folder name)
  set(file "${PROJECT_BINARY_DIR}/installed-${name}")
  install(CODE "execute_process(COMMAND [[$<TARGET_FILE:gavel>]] ${ARGN}
                                OUTPUT_FILE [[${file}]] COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES "${file}" DESTINATION "${folder}" RENAME "${name}")
  install(CODE "file(REMOVE [[${file}]])")
endfunction()

gavel_install_output("${CMAKE_INSTALL_MANDIR}/man1" gavel.1 manual)
gavel_install_output("${CMAKE_INSTALL_DATADIR}/bash-completion/completions" gavel completion bash)
gavel_install_output("${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions" _gavel completion zsh)
gavel_install_output("${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d" gavel.fish completion fish)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME gavel)
set(CPACK_PACKAGE_CONTACT "The Gavel project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Gavel judges programs in a sandbox, grades whole classes, generates and\nstrengthens test data, and serves practice contests.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++")  # The bundled problems' own programs are in C++.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "default-jdk-headless, fp-compiler, golang-go, nats-server, nodejs, pypy3, rustc")
include(CPack)

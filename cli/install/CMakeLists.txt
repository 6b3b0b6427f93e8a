# What `cmake --install` copies, and how CPack wraps it. The standard library is inside the binary.
include(GNUInstallDirs)

install(TARGETS minigo)
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME minigo)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/samples TYPE DOC)

# The manual page is written while installing, so that building the one target minigo is enough.
install(CODE "
  set(minigo \"$<TARGET_FILE:minigo>\")
  set(version ${PROJECT_VERSION})
  set(manual \"${CMAKE_CURRENT_BINARY_DIR}/minigo.1\")")
install(SCRIPT write_manual.cmake)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/minigo.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The minigo maintainers")
set(CPACK_PACKAGE_DESCRIPTION "minigo runs Go programs at once, with no toolchain. It shows what the
scheduler did, and finds and replays the schedule that breaks a program.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION interpreters)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON) # A static binary has none.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS tzdata) # For time.LoadLocation.
include(CPack)

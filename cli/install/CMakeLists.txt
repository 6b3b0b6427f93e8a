# What `cmake --install` copies, and how CPack wraps it. The standard library is inside the binary.
include(GNUInstallDirs)

install(TARGETS minigo)
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME minigo)
install(FILES completion.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d
        RENAME minigo.fish)
# Debian's zsh reads the first folder under /usr, and any zsh the second under its own prefix.
foreach(folder IN ITEMS vendor-completions site-functions)
  install(FILES completion.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder} RENAME _minigo)
endforeach()
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/samples TYPE DOC)

# The manual page is written while installing, so that building the one target minigo is enough.
install(CODE "
  set(minigo \"$<TARGET_FILE:minigo>\")
  set(version ${PROJECT_VERSION})
  set(manual \"${CMAKE_CURRENT_BINARY_DIR}/minigo.1\")")
install(SCRIPT write_manual.cmake)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/minigo.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

# The notices, once whole and once as Debian wants them: with the common licences left to the system.
get_target_property(notices minigo_notices MINIGO_FOLDER)
install(FILES ${notices}/NOTICES.txt ${notices}/copyright TYPE DOC)

set(MINIGO_MAINTAINER "The minigo maintainers <maintainers@minigo.invalid>"
    CACHE STRING "Who answers for the packages, as NAME <ADDRESS>")
install(CODE "
  set(maintainer \"${MINIGO_MAINTAINER}\")
  set(changelog \"${CMAKE_CURRENT_BINARY_DIR}/changelog\")")
install(SCRIPT write_changelog.cmake)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/changelog.gz TYPE DOC)

install(FILES lintian_overrides DESTINATION ${CMAKE_INSTALL_DATADIR}/lintian/overrides RENAME minigo)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Go interpreter on a real G/M/P runtime")
set(CPACK_PACKAGE_CONTACT ${MINIGO_MAINTAINER})
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/require_notices.cmake)
set(CPACK_MINIGO_MISSING_NOTICES ${notices}/missing.txt)
set(CPACK_PACKAGE_DESCRIPTION "minigo runs Go programs at once, with no toolchain. It shows what the
scheduler did, and finds and replays the schedule that breaks a program.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION interpreters)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, tzdata") # For TLS and time.LoadLocation.
include(CPack)

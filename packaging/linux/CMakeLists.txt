include(GNUInstallDirs)
set(share ${CMAKE_INSTALL_DATADIR})
set(made ${CMAKE_CURRENT_BINARY_DIR})

install(TARGETS emberline)
install(FILES emberline.desktop DESTINATION ${share}/applications)
install(FILES emberline.xml DESTINATION ${share}/mime/packages)
install(FILES ${PROJECT_SOURCE_DIR}/assets/icons/emberline.svg
    DESTINATION ${share}/icons/hicolor/scalable/apps)

# The editor has these compiled in. The copies are for the command line.
install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets/presets ${PROJECT_SOURCE_DIR}/assets/examples
    DESTINATION ${share}/emberline)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${share}/doc/emberline)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE
    DESTINATION ${share}/doc/emberline)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${share}/doc/emberline RENAME copyright)

# The program writes its own man page and completion.
install(CODE "
    execute_process(COMMAND \"$<TARGET_FILE:emberline>\" manual COMMAND gzip -9n
        OUTPUT_FILE \"${made}/emberline.1.gz\" COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND \"$<TARGET_FILE:emberline>\" completion
        OUTPUT_FILE \"${made}/emberline\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${made}/emberline.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${made}/emberline DESTINATION ${share}/bash-completion/completions)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME emberline)
set(CPACK_PACKAGE_CONTACT "The Emberline authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "editor for keyframed scenes, particle effects and characters")
set(CPACK_PACKAGE_DESCRIPTION "Artists keyframe scenes, design particle effects, direct flocks and give
characters state machines, then export JSON, sprite sheets and video.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)

# Linked libraries are found from the program. These are loaded or started as it runs.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "qt6-qpa-plugins, libqt6svg6, libegl1, libegl-mesa0, libglx-mesa0, libgl1-mesa-dri, ffmpeg, fonts-inter, qt6-image-formats-plugins")
include(CPack)

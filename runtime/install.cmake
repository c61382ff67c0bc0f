# cmake --install BUILD --component runtime
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Emberline)

install(TARGETS emberline-runtime EXPORT Emberline COMPONENT runtime)
install(FILES include/emberline.h TYPE INCLUDE COMPONENT runtime)
install(DIRECTORY ${root}/shaders DESTINATION ${CMAKE_INSTALL_DATADIR}/emberline COMPONENT runtime)
install(EXPORT Emberline NAMESPACE Emberline:: FILE EmberlineConfig.cmake DESTINATION ${package}
    COMPONENT runtime)
write_basic_package_version_file(EmberlineConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/EmberlineConfigVersion.cmake DESTINATION ${package}
    COMPONENT runtime)

# The prefix is found from the file's own place, so the installed tree can be moved.
file(RELATIVE_PATH to_prefix /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
configure_file(emberline-runtime.pc.in emberline-runtime.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/emberline-runtime.pc
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT runtime)

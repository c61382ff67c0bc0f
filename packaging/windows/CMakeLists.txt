# cmake --install BUILD --component editor. scripts/package-windows adds the DLLs.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME editor)
enable_language(RC)

find_program(FFMPEG_PROGRAM ffmpeg REQUIRED)
set(icon ${PROJECT_SOURCE_DIR}/assets/icons/emberline.svg)
add_custom_command(OUTPUT emberline.ico DEPENDS ${icon} VERBATIM
    COMMAND ${FFMPEG_PROGRAM} -loglevel error -y -width 256 -height 256 -i ${icon} -c:v png emberline.ico)
configure_file(emberline.rc.in emberline.rc @ONLY)
add_library(ember_resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/emberline.rc emberline.ico)
set_target_properties(ember_resources PROPERTIES COMPILE_OPTIONS "")
target_link_libraries(emberline PRIVATE ember_resources)
target_link_libraries(emberline-cli PRIVATE ember_resources)

install(TARGETS emberline emberline-cli DESTINATION .)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets/presets ${PROJECT_SOURCE_DIR}/assets/examples
    ${PROJECT_SOURCE_DIR}/docs DESTINATION .)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
    ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION .)

# The editor's own text is set in the same family as the built-in font.
cmake_path(GET EMBERLINE_FONT PARENT_PATH fonts)
foreach(style Regular Italic SemiBold Bold)
    install(FILES ${fonts}/Inter-${style}.otf DESTINATION fonts)
endforeach()

# The GDExtension. Installing it puts the add-on together; see scripts/build-godot-addon.
cmake_minimum_required(VERSION 3.22)
project(EmberlineGodot LANGUAGES C CXX)
include(../../cmake/compiler.cmake)
find_package(Emberline REQUIRED)
find_path(GODOT_INTERFACE gdextension_interface.h REQUIRED)

add_library(emberline-godot MODULE src/draw_data.cpp src/engine.cpp src/extension.cpp src/variant.cpp)
include(GenerateExportHeader)
generate_export_header(emberline-godot BASE_NAME EMBERLINE_GODOT EXPORT_FILE_NAME include/extension_export.h)
target_include_directories(emberline-godot SYSTEM PRIVATE ${GODOT_INTERFACE} ${PROJECT_BINARY_DIR}/include)
target_link_libraries(emberline-godot PRIVATE Emberline::runtime)
set_target_properties(emberline-godot PROPERTIES CXX_VISIBILITY_PRESET hidden
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)

install(TARGETS emberline-godot DESTINATION bin)
install(DIRECTORY addon/ DESTINATION .)
install(FILES ../../LICENSE DESTINATION .)
if(WIN32)
    target_link_options(emberline-godot PRIVATE -static)
    set_target_properties(emberline-godot PROPERTIES PREFIX "")
    install(FILES $<TARGET_FILE:Emberline::runtime> DESTINATION bin)
else()
    install(FILES $<TARGET_FILE:Emberline::runtime> DESTINATION bin
        RENAME $<TARGET_SONAME_FILE_NAME:Emberline::runtime>)
endif()

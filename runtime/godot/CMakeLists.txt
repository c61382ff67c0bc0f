# The GDExtension. scripts/build-godot builds it, and puts the add-on together.
cmake_minimum_required(VERSION 3.22)
project(EmberlineGodot LANGUAGES C CXX)
include(../../cmake/compiler.cmake)
find_package(Emberline REQUIRED)
find_path(GODOT_INTERFACE gdextension_interface.h REQUIRED)

add_library(emberline-godot MODULE src/draw_data.cpp src/engine.cpp src/extension.cpp src/variant.cpp)
target_include_directories(emberline-godot SYSTEM PRIVATE ${GODOT_INTERFACE})
target_link_libraries(emberline-godot PRIVATE Emberline::runtime)
set_target_properties(emberline-godot PROPERTIES CXX_VISIBILITY_PRESET hidden
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)

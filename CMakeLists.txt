cmake_minimum_required(VERSION 3.22)
project(Emberline VERSION 0.1.0 LANGUAGES CXX)

option(EMBERLINE_EDITOR "Build the editor and the commands, which need Qt, OpenGL and Assimp" ON)
option(EMBERLINE_FLOCKS "Build the flocks family" ON)
option(EMBERLINE_CHARACTERS "Build the characters family" ON)
option(EMBERLINE_NATURE "Build the nature family" ON)
option(EMBERLINE_PHYSICS "Build the physics family, which needs Bullet and Voro++" ON)
option(EMBERLINE_FOOTAGE "Build the footage family, which needs OpenCV and Ceres" ON)
option(EMBERLINE_NAVIGATION "Build the navigation family, which needs Recast" ON)
option(EMBERLINE_TESTS "Build the tests" ON)
option(EMBERLINE_STRICT "Treat warnings as errors" OFF)
option(EMBERLINE_JEMALLOC "Allocate with jemalloc; a sanitizer needs this off" ON)
option(EMBERLINE_FUZZ "Instrument the parsers for libFuzzer; see scripts/fuzz" OFF)
set(EMBERLINE_TEST_TIMEOUT 600 CACHE STRING "Seconds that one test may take")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Determinism: the compiler must not fuse multiplies and adds. Never add fast-math or -march.
add_compile_options(-ffp-contract=off)
# These change no result. They let loops with square roots and conditions become SIMD.
add_compile_options(-fno-math-errno -fno-trapping-math)
# Nothing here is replaced at load time, so calls within a file may be inlined.
add_compile_options(-fno-semantic-interposition)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
    -Wold-style-cast -Wnon-virtual-dtor -Woverloaded-virtual)
if(EMBERLINE_STRICT)
    add_compile_options(-Werror)
endif()
add_compile_definitions(QT_NO_KEYWORDS)

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE_PROGRAM})
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold HAVE_MOLD)
if(HAVE_MOLD)
    add_link_options(-fuse-ld=mold)
endif()

# All that playing a scene needs. Each family and the editor find their own libraries.
find_package(Eigen3 3.4 REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_path(UTF8CPP_HEADERS utf8cpp/utf8.h REQUIRED)
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4-c++)

include(cmake/layers.cmake)
if(EMBERLINE_EDITOR)
    include(cmake/editor_libraries.cmake)
endif()

add_subdirectory(src)
add_subdirectory(samples)
if(EMBERLINE_EDITOR)
    add_subdirectory(ui)
    add_subdirectory(packaging)
endif()

if(EMBERLINE_TESTS)
    if(NOT EMBERLINE_EDITOR OR OMITTED_FAMILIES)
        message(FATAL_ERROR "The tests need the editor and every family; set EMBERLINE_TESTS=OFF.")
    endif()
    enable_testing()
    add_subdirectory(tests)
endif()

cmake_minimum_required(VERSION 3.22)
project(Emberline VERSION 0.1.0 LANGUAGES CXX)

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

find_package(Ceres 2.0 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Eigen3 3.4 REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenEXR 3 REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets OpenGLWidgets Svg Multimedia)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_file(EMBERLINE_FONT NAMES Inter-Bold.otf Inter-Bold.ttf DejaVuSans-Bold.ttf
    PATHS /usr/share/fonts /usr/local/share/fonts
    PATH_SUFFIXES opentype/inter truetype/inter inter truetype/dejavu dejavu TTF OTF
    DOC "The font in which particles spell text" REQUIRED)
find_path(RECAST_HEADERS Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
pkg_check_modules(meshes REQUIRED IMPORTED_TARGET assimp tinygltf)
pkg_check_modules(lettering REQUIRED IMPORTED_TARGET freetype2 harfbuzz fribidi)
pkg_check_modules(exif REQUIRED IMPORTED_TARGET libexif)
pkg_check_modules(plist REQUIRED IMPORTED_TARGET libplist-2.0)
find_path(STB_HEADERS stb/stb_image.h REQUIRED)
# Only three of OpenCV's modules are used. Their shared libraries would load many more at every
# start, so the archives are taken where there are any, and what is never called is dropped.
find_path(OPENCV_HEADERS opencv2/video/tracking.hpp PATH_SUFFIXES opencv4 REQUIRED)
foreach(module video imgproc core)
    find_library(OPENCV_${module} NAMES libopencv_${module}.a opencv_${module} REQUIRED)
    list(APPEND OPENCV_LIBRARIES ${OPENCV_${module}})
endforeach()
find_package(LAPACK REQUIRED)
list(APPEND OPENCV_LIBRARIES -Wl,--gc-sections LAPACK::LAPACK TBB::tbb ZLIB::ZLIB ${CMAKE_DL_LIBS})

find_library(VORO_LIBRARY voro++ REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet-float64)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4-c++)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)

# The headers that nearly every file needs, to precompile.
set(COMMON_HEADERS <algorithm> <any> <array> <functional> <map> <memory> <optional> <set> <span>
    <string> <unordered_map> <variant> <vector> <glm/glm.hpp> <glm/gtc/quaternion.hpp>
    <fmt/format.h>)

# Most of the compiler's time goes on library templates, so a folder's files are compiled a few at a
# time. Files that Highway includes again for each SIMD target must stand alone.
function(compile_in_batches target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ARGN)
        file(STRINGS ${source} dispatches REGEX "hwy/foreach_target")
        if(source MATCHES "([a-z_]+)/[a-z_0-9]+\\.cpp$" AND NOT dispatches)
            set(folder ${CMAKE_MATCH_1})
            list(APPEND in_${folder} ${source})
            list(FIND in_${folder} ${source} place)
            math(EXPR batch "${place} / 6")
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder}_${batch})
        endif()
    endforeach()
endfunction()

# A layer is a static library of every source file under one folder.
function(add_layer name folder)
    cmake_parse_arguments(PARSE_ARGV 2 LAYER "" "" "USES;PRIVATELY;PRECOMPILE")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(${name} STATIC ${sources})
    compile_in_batches(${name} ${sources})
    target_link_libraries(${name} PUBLIC ${LAYER_USES} PRIVATE ${LAYER_PRIVATELY})
    target_precompile_headers(${name} PRIVATE ${COMMON_HEADERS} ${LAYER_PRECOMPILE})
endfunction()

add_subdirectory(src)
add_subdirectory(ui)
add_subdirectory(packaging)

if(EMBERLINE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

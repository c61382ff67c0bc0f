# The game runtime: the playing half of the engine, compiled again for size and with no library but
# Lua, which it links statically. This folder also builds alone, for another machine or the web.
cmake_minimum_required(VERSION 3.22)
cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH root)
if(NOT PROJECT_NAME)
    file(STRINGS ${root}/CMakeLists.txt declaration REGEX "^project")
    string(REGEX MATCH "[0-9.]+" version "${declaration}")
    project(EmberlineRuntime VERSION ${version} LANGUAGES C CXX)
    include(${root}/cmake/compiler.cmake)
endif()

set(EMBERLINE_HEADERS "" CACHE PATH "A folder with the headers of the libraries that scripts/fetch-tools lists")
set(EMBERLINE_LUA_SOURCE "" CACHE PATH "Lua 5.4's src folder, if the system has no static C++ build")
include(sources.cmake)

add_library(runtime_settings INTERFACE)
target_include_directories(runtime_settings INTERFACE ${root}/src include)
target_compile_definitions(runtime_settings INTERFACE EMBERLINE_RUNTIME EMBERLINE_FLOCKS FMT_HEADER_ONLY
    FMT_STATIC_THOUSANDS_SEPARATOR=',' FMT_USE_INT128=0 FMT_USE_LONG_DOUBLE=0 FMT_USE_FLOAT128=0
    GLM_FORCE_INLINE HWY_COMPILE_ONLY_STATIC JSON_NO_IO)
target_compile_options(runtime_settings INTERFACE -fvisibility=hidden -fvisibility-inlines-hidden
    -ffunction-sections -fdata-sections)
# Without this macro, std::function and std::shared_ptr keep no name for each type that they hold.
target_compile_options(runtime_settings INTERFACE -U__cpp_rtti -Wno-builtin-macro-redefined)
if(EMBERLINE_HEADERS)
    target_include_directories(runtime_settings SYSTEM INTERFACE ${EMBERLINE_HEADERS})
endif()

# One SIMD target is compiled: 128 bits, with no fused multiply-add.
if(EMSCRIPTEN)
    target_compile_options(runtime_settings INTERFACE -msimd128 -fwasm-exceptions -Wno-shorten-64-to-32
        -Wno-unused-command-line-argument -Wno-unknown-pragmas)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(runtime_settings INTERFACE -mssse3)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    # Highway's NEON target asks for this extension. Nothing here uses its instructions.
    target_compile_options(runtime_settings INTERFACE -march=armv8-a+crypto)
endif()

if(EMBERLINE_LUA_SOURCE)
    # As C++, Lua's errors unwind the stack as exceptions do.
    file(GLOB lua_sources ${EMBERLINE_LUA_SOURCE}/l*.c)
    list(FILTER lua_sources EXCLUDE REGEX "/(luac?|linit|liolib|loslib|loadlib)\\.c$")
    set_source_files_properties(${lua_sources} PROPERTIES LANGUAGE CXX)
    add_library(runtime_lua STATIC ${lua_sources})
    target_compile_options(runtime_lua PRIVATE -w -Os -xc++)
    target_include_directories(runtime_lua SYSTEM INTERFACE ${EMBERLINE_LUA_SOURCE})
    target_link_libraries(runtime_lua PRIVATE runtime_settings)
else()
    find_library(LUA_ARCHIVE liblua5.4-c++.a REQUIRED)
    find_path(LUA_HEADERS lua.h PATH_SUFFIXES lua5.4 REQUIRED)
    add_library(runtime_lua INTERFACE)
    target_include_directories(runtime_lua SYSTEM INTERFACE ${LUA_HEADERS})
    target_link_libraries(runtime_lua INTERFACE ${LUA_ARCHIVE})
endif()

# What runs for every particle is compiled for speed, and the rest for size. A frame pointer makes
# the unwind tables smaller.
include(${root}/cmake/layers.cmake)
foreach(part fast small)
    add_library(runtime_${part} OBJECT ${${part}_sources})
    compile_in_batches(runtime_${part} ${${part}_sources})
    target_link_libraries(runtime_${part} PUBLIC runtime_settings runtime_lua)
endforeach()
target_compile_options(runtime_small PRIVATE -Oz -fno-omit-frame-pointer)
if(NOT MINGW) # MinGW's GCC 12 crashes in link-time optimisation.
    target_compile_options(runtime_small PRIVATE $<$<CONFIG:Release>:-flto>)
endif()
if(NOT EMSCRIPTEN) # Together, these two settings make WebAssembly larger.
    target_precompile_headers(runtime_small PRIVATE src/small_glm.h)
    if(NOT MINGW)
        target_compile_options(runtime_fast PRIVATE $<$<CONFIG:Release>:-flto>)
        # Its flattened function would take in 150 kB from other files.
        set_source_files_properties(${root}/src/kinds/flocks/boid_steering.cpp PROPERTIES
            COMPILE_OPTIONS -fno-lto SKIP_PRECOMPILE_HEADERS ON)
    endif()
endif()
target_precompile_headers(runtime_fast PRIVATE ${COMMON_HEADERS})
target_precompile_headers(runtime_small PRIVATE ${COMMON_HEADERS})
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(runtime_fast PRIVATE -O2 -fvect-cost-model=dynamic -fno-align-functions
        -fno-align-jumps -fno-reorder-blocks-and-partition)
endif()

if(EMSCRIPTEN)
    include(web/wasm.cmake)
    return()
endif()

# The small objects come first, so that theirs is the copy of an inline function that is kept.
add_library(emberline-runtime SHARED src/wrapped_demangler.cpp src/operator_new.cpp)
add_library(Emberline::runtime ALIAS emberline-runtime)
target_include_directories(emberline-runtime INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_link_libraries(emberline-runtime PRIVATE runtime_small runtime_fast)
target_link_options(emberline-runtime PRIVATE -static-libstdc++ LINKER:--gc-sections
    "$<$<CONFIG:Release>:-flto=auto;LINKER:--no-undefined>"
    LINKER:--wrap=__cxa_guard_acquire,--wrap=__cxa_guard_release,--wrap=__cxa_guard_abort
    LINKER:--wrap=__cxa_demangle)
if(NOT EMBERLINE_LUA_SOURCE)
    target_sources(emberline-runtime PRIVATE src/wrapped_streams.cpp)
    target_link_options(emberline-runtime PRIVATE LINKER:--wrap=stdin,--wrap=stdout,--wrap=stderr)
endif()
if(WIN32)
    # The DLL then needs none of MinGW's own.
    target_link_options(emberline-runtime PRIVATE -static)
    target_compile_definitions(runtime_settings INTERFACE EMBER_BUILDING_DLL)
    set_target_properties(emberline-runtime PROPERTIES PREFIX "")
else()
    target_link_options(emberline-runtime PRIVATE
        LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
check_linker_flag(CXX "-fuse-ld=bfd;LINKER:--fatal-warnings,-z,pack-relative-relocs" HAVE_PACKED_RELOCATIONS)
if(HAVE_PACKED_RELOCATIONS)
    target_link_options(emberline-runtime PRIVATE -fuse-ld=bfd LINKER:-z,pack-relative-relocs)
endif()
set_target_properties(emberline-runtime PROPERTIES EXPORT_NAME runtime SOVERSION 0
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(emberline-play examples/play.c)
target_link_libraries(emberline-play PRIVATE emberline-runtime)
if(MINGW) # Its isnan and isfinite macros give this warning themselves.
    target_compile_options(emberline-play PRIVATE -Wno-float-conversion)
endif()
set_target_properties(emberline-play PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(install.cmake)

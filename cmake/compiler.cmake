# How everything is compiled, in the whole project or in the runtime alone.
option(EMBERLINE_STRICT "Treat warnings as errors" OFF)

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
    "$<$<COMPILE_LANGUAGE:CXX>:-Wold-style-cast;-Wnon-virtual-dtor;-Woverloaded-virtual>")
if(EMBERLINE_STRICT)
    add_compile_options(-Werror)
endif()

if(MINGW)
    # GCC does not align the stack for AVX on Windows. Threads get as much stack as on Linux.
    add_compile_options(-Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
    add_link_options(LINKER:--stack,8388608)
endif()

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE_PROGRAM})
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold HAVE_MOLD)
if(HAVE_MOLD AND NOT CMAKE_CROSSCOMPILING)
    add_link_options(-fuse-ld=mold)
endif()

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

# A static library of the source files directly in some folders. Precompiling the headers pays only
# in a library with many files, so a SMALL one shares those of ember_core.
function(add_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 LAYER "SMALL" "" "FOLDERS;USES;PRIVATELY;PRECOMPILE")
    set(sources)
    foreach(folder IN LISTS LAYER_FOLDERS)
        file(GLOB found CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
        list(APPEND sources ${found})
    endforeach()
    add_library(${name} STATIC ${sources})
    compile_in_batches(${name} ${sources})
    target_link_libraries(${name} PUBLIC ${LAYER_USES} PRIVATE ${LAYER_PRIVATELY})
    if(LAYER_SMALL)
        target_precompile_headers(${name} REUSE_FROM ember_core)
    else()
        target_precompile_headers(${name} PRIVATE ${COMMON_HEADERS} ${LAYER_PRECOMPILE})
    endif()
endfunction()

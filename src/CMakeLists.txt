# Playing a scene. None of these needs Qt.
add_layer(ember_core FOLDERS core USES glm::glm fmt::fmt Threads::Threads
    PRIVATELY FastFloat::fast_float TBB::tbb)
target_include_directories(ember_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
set_source_files_properties(core/version.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_DEFINITIONS EMBERLINE_VERSION="${PROJECT_VERSION}")

add_layer(ember_algo
    FOLDERS algo/agents algo/audio algo/collision algo/curves algo/dynamics algo/geometry algo/image
        algo/lighting algo/materials algo/noise algo/procedural algo/rigs algo/scripting
        algo/volumes
    USES ember_core PRIVATELY hwy::hwy Eigen3::Eigen PkgConfig::lua)
add_layer(ember_model SMALL FOLDERS model USES ember_algo)
add_layer(ember_sim SMALL FOLDERS sim USES ember_model)
add_layer(ember_ai SMALL FOLDERS ai USES ember_sim)
add_layer(ember_scene_io FOLDERS io/json io/pack io/scene USES ember_sim
    PRIVATELY nlohmann_json::nlohmann_json PRECOMPILE <nlohmann/json.hpp>)
target_include_directories(ember_scene_io SYSTEM PRIVATE ${UTF8CPP_HEADERS})

if(EMBERLINE_EDITOR)
    add_layer(ember_authoring SMALL FOLDERS authoring USES ember_sim)
    add_layer(ember_playing SMALL FOLDERS runtime USES ember_sim)
endif()

set(SIMULATION_LIBRARIES "Lua ${lua_VERSION}" "oneTBB ${TBB_VERSION}")
include(kinds/families.cmake)
set(OMITTED_FAMILIES ${OMITTED_FAMILIES} PARENT_SCOPE)

# Each program links this first, so that it replaces malloc.
if(EMBERLINE_JEMALLOC)
    pkg_check_modules(jemalloc REQUIRED IMPORTED_TARGET GLOBAL jemalloc)
    add_library(ember_allocator OBJECT allocator.cpp)
    target_link_libraries(ember_allocator PUBLIC PkgConfig::jemalloc)
else()
    add_library(ember_allocator INTERFACE)
endif()

if(NOT EMBERLINE_EDITOR)
    return()
endif()

# Files, drawing, exports and commands.
if(WIN32)
    add_layer(ember_os SMALL FOLDERS core/os/windows USES ember_core PRIVATELY opengl32)
else()
    add_layer(ember_os SMALL FOLDERS core/os/posix USES ember_core PRIVATELY PkgConfig::epoxy)
endif()
add_layer(ember_io FOLDERS io/assets io/bake io/files io/import io/models io/video
    USES ember_os ember_scene_io Qt6::Gui
    PRIVATELY nlohmann_json::nlohmann_json PkgConfig::sndfile PkgConfig::meshes PkgConfig::fonts
        PkgConfig::deflate PkgConfig::exif PkgConfig::plist PkgConfig::polygons Qt6::Svg
        meshoptimizer::meshoptimizer OpenEXR::OpenEXR ZLIB::ZLIB
    PRECOMPILE <nlohmann/json.hpp>)
target_include_directories(ember_io SYSTEM PRIVATE ${STB_HEADERS})
add_layer(ember_volume_io SMALL FOLDERS io/volumes USES ember_algo)
if(EMBERLINE_OPENVDB)
    find_library(OPENVDB_LIBRARY openvdb REQUIRED)
    target_link_libraries(ember_volume_io PRIVATE ${OPENVDB_LIBRARY} TBB::tbb ZLIB::ZLIB)
    if(OPENVDB_LIBRARY MATCHES "libopenvdb\\.a$")
        target_compile_definitions(ember_volume_io PRIVATE OPENVDB_STATICLIB)
    endif()
    target_compile_definitions(ember_volume_io PRIVATE EMBERLINE_OPENVDB)
endif()
add_layer(ember_render FOLDERS render render/data USES ember_os ember_sim
    PRIVATELY PkgConfig::epoxy)
add_layer(ember_export FOLDERS export USES ember_io ember_kinds ember_render
    PRIVATELY ember_volume_io nlohmann_json::nlohmann_json)
add_layer(ember_cli FOLDERS cli USES ember_export ember_kinds_authoring PRIVATELY CLI11::CLI11)
list(JOIN SIMULATION_LIBRARIES ", " libraries)
set_source_files_properties(cli/diagnose.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_DEFINITIONS EMBERLINE_SIMULATION_LIBRARIES="${libraries}")

# Coverage slows code down, so only the parsers report it.
if(EMBERLINE_FUZZ)
    target_compile_options(ember_scene_io PRIVATE -fsanitize=fuzzer-no-link)
    target_compile_options(ember_io PRIVATE -fsanitize=fuzzer-no-link)
    set_source_files_properties(algo/scripting/arithmetic.cpp algo/procedural/l_system.cpp
        PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link SKIP_PRECOMPILE_HEADERS ON)
endif()

# The font is compiled in too, so that one build renders text alike on every machine.
set_source_files_properties(${EMBERLINE_FONT} PROPERTIES QT_RESOURCE_ALIAS sans)
qt_add_resources(ember_io fonts PREFIX /fonts FILES ${EMBERLINE_FONT})

qt_add_resources(ember_io schemas PREFIX /schemas BASE ${PROJECT_SOURCE_DIR}/docs
    FILES ${PROJECT_SOURCE_DIR}/docs/bake.schema.json)

# Shaders are compiled in as strings, so the program runs from any folder.
file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
foreach(shader IN LISTS shaders)
    cmake_path(GET shader FILENAME name)
    file(READ ${shader} text)
    string(APPEND SHADER_ENTRIES "{\"${name}\", R\"glsl(${text})glsl\"},\n")
endforeach()
configure_file(render/shader_sources.cpp.in shader_sources.cpp @ONLY)
target_sources(ember_render PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shader_sources.cpp)

add_layer(ember_core core USES glm::glm fmt::fmt Threads::Threads PRIVATELY TBB::tbb)
target_include_directories(ember_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

add_layer(ember_algo algo USES ember_core PRIVATELY hwy::hwy Eigen3::Eigen PkgConfig::lua
    PkgConfig::bullet ${VORO_LIBRARY} ${RECAST_LIBRARY} ${DETOUR_LIBRARY} ${OPENCV_LIBRARIES} Ceres::ceres)
target_include_directories(ember_algo SYSTEM PRIVATE ${RECAST_HEADERS} ${OPENCV_HEADERS})
add_layer(ember_model model USES ember_algo)
add_layer(ember_sim sim USES ember_model)
add_layer(ember_kinds kinds USES ember_sim PRIVATELY hwy::hwy)
add_layer(ember_io io USES ember_sim Qt6::Gui PRIVATELY nlohmann_json::nlohmann_json PkgConfig::sndfile
    PkgConfig::meshes PkgConfig::lettering PkgConfig::exif PkgConfig::plist OpenEXR::OpenEXR ZLIB::ZLIB
    PRECOMPILE <nlohmann/json.hpp>)
target_include_directories(ember_io SYSTEM PRIVATE ${STB_HEADERS})
add_layer(ember_render render USES ember_sim PRIVATELY PkgConfig::epoxy)
add_layer(ember_cli cli USES ember_io ember_kinds ember_render PRIVATELY CLI11::CLI11)
target_compile_definitions(ember_cli PRIVATE EMBERLINE_VERSION="${PROJECT_VERSION}")
set_source_files_properties(cli/diagnose.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_DEFINITIONS
    EMBERLINE_SIMULATION_LIBRARIES="Bullet ${bullet_VERSION}, Lua ${lua_VERSION}, Ceres ${Ceres_VERSION}, oneTBB ${TBB_VERSION}")

# Each program links this first, so that it replaces malloc.
if(EMBERLINE_JEMALLOC)
    pkg_check_modules(jemalloc REQUIRED IMPORTED_TARGET GLOBAL jemalloc)
    add_library(ember_allocator OBJECT allocator.cpp)
    target_link_libraries(ember_allocator PUBLIC PkgConfig::jemalloc)
else()
    add_library(ember_allocator INTERFACE)
endif()

# Coverage slows code down, so only the parsers report it.
if(EMBERLINE_FUZZ)
    target_compile_options(ember_io PRIVATE -fsanitize=fuzzer-no-link)
    set_source_files_properties(algo/scripting/arithmetic.cpp algo/procedural/grammar.cpp
        PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link SKIP_PRECOMPILE_HEADERS ON)
endif()

# The font for text is compiled in too, so that one build spells alike on every machine.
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

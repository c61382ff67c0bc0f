# Each family of kinds is a library, with a second one for its authoring. An optional family is built
# if EMBERLINE_<FAMILY> is on, and only then are its libraries looked for.
add_library(ember_kinds STATIC kinds/all_kinds.cpp kinds/runtime_kinds.cpp)
target_link_libraries(ember_kinds PUBLIC ember_sim)
if(EMBERLINE_EDITOR)
    add_library(ember_kinds_authoring STATIC kinds/all_authoring.cpp)
    target_link_libraries(ember_kinds_authoring PUBLIC ember_kinds ember_authoring)
endif()

function(add_family name)
    cmake_parse_arguments(PARSE_ARGV 1 FAMILY "" "" "USES;AUTHORING_USES")
    string(TOUPPER ${name} upper)
    add_layer(ember_${name} SMALL FOLDERS kinds/${name} USES ember_sim PRIVATELY ${FAMILY_USES})
    target_link_libraries(ember_kinds PRIVATE ember_${name})
    target_compile_definitions(ember_kinds PRIVATE EMBERLINE_${upper})
    if(EMBERLINE_EDITOR)
        add_layer(ember_${name}_authoring SMALL FOLDERS kinds/${name}/authoring
            USES ember_${name} ember_authoring PRIVATELY ${FAMILY_AUTHORING_USES})
        target_link_libraries(ember_kinds_authoring PRIVATE ember_${name}_authoring)
        target_compile_definitions(ember_kinds_authoring PRIVATE EMBERLINE_${upper})
    endif()
endfunction()

add_family(basics)
add_family(forces)
add_family(particles USES hwy::hwy)
add_family(effects)
add_family(titles)

if(EMBERLINE_FLUIDS)
    pkg_check_modules(blosc REQUIRED IMPORTED_TARGET blosc)
    add_layer(ember_fluid_solver SMALL FOLDERS algo/fluids USES ember_algo)
    add_family(fluids USES ember_fluid_solver PkgConfig::blosc)
endif()

if(EMBERLINE_FLOCKS)
    add_family(flocks USES ember_ai)
endif()

if(EMBERLINE_CHARACTERS)
    add_family(characters USES ember_ai)
endif()

if(EMBERLINE_NATURE)
    add_family(nature)
endif()

if(EMBERLINE_PHYSICS)
    find_library(VORO_LIBRARY voro++ REQUIRED)
    pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet-float64)
    add_layer(ember_rigid_bodies FOLDERS algo/rigid_bodies USES ember_algo
        PRIVATELY PkgConfig::bullet ${VORO_LIBRARY})
    add_family(physics USES ember_rigid_bodies)
    list(APPEND SIMULATION_LIBRARIES "Bullet ${bullet_VERSION}")
endif()

if(EMBERLINE_NAVIGATION)
    find_path(RECAST_HEADERS Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
    find_library(RECAST_LIBRARY Recast REQUIRED)
    find_library(DETOUR_LIBRARY Detour REQUIRED)
    add_layer(ember_recast SMALL FOLDERS algo/recast USES ember_algo
        PRIVATELY ${RECAST_LIBRARY} ${DETOUR_LIBRARY})
    target_include_directories(ember_recast SYSTEM PRIVATE ${RECAST_HEADERS})
    add_family(navigation USES ember_recast AUTHORING_USES ember_ai)
endif()

# Tracking and camera solving are authoring, so playing footage needs neither library.
if(EMBERLINE_FOOTAGE AND EMBERLINE_EDITOR)
    find_package(Ceres 2.0 REQUIRED)
    # Only three of OpenCV's modules are used. Their shared libraries would load many more at every
    # start, so the archives are taken where there are any, and what is never called is dropped.
    find_path(OPENCV_HEADERS opencv2/video/tracking.hpp PATH_SUFFIXES opencv4 REQUIRED)
    foreach(module video imgproc core)
        find_library(OPENCV_${module} NAMES libopencv_${module}.a opencv_${module} REQUIRED)
        list(APPEND OPENCV_LIBRARIES ${OPENCV_${module}})
    endforeach()
    find_package(LAPACK) # OpenCV's archives need it if they were built with it.
    add_layer(ember_matchmove FOLDERS algo/matchmove USES ember_algo PRIVATELY Ceres::ceres
        ${OPENCV_LIBRARIES} -Wl,--gc-sections $<TARGET_NAME_IF_EXISTS:LAPACK::LAPACK> TBB::tbb
        ${ZLIB_LIBRARIES} ${CMAKE_DL_LIBS})
    target_include_directories(ember_matchmove SYSTEM PRIVATE ${OPENCV_HEADERS})
    # Ceres calls Bessel functions that MinGW hides from standard C++.
    set_target_properties(ember_matchmove PROPERTIES CXX_EXTENSIONS ON)
    list(APPEND SIMULATION_LIBRARIES "Ceres ${Ceres_VERSION}")
endif()
if(EMBERLINE_FOOTAGE)
    add_family(footage AUTHORING_USES ember_matchmove)
endif()

foreach(family FLUIDS FLOCKS CHARACTERS NATURE PHYSICS NAVIGATION FOOTAGE)
    if(NOT EMBERLINE_${family})
        list(APPEND OMITTED_FAMILIES ${family})
    endif()
endforeach()

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)
include(GoogleTest)

set(TEST_HEADERS <gtest/gtest.h> <gmock/gmock.h>)

add_layer(test_support support USES ember_cli GTest::gmock rapidcheck PRECOMPILE ${TEST_HEADERS})
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(test_support PRIVATE
    SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" PROGRAM_FILE="$<TARGET_FILE:emberline>")

# Test code is not where the time goes when it runs, and it compiles twice as fast this way.
function(add_test_program name)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    add_executable(${name} ${sources})
    target_compile_options(${name} PRIVATE -Og)
    target_link_libraries(${name} PRIVATE test_support)
    target_precompile_headers(${name} PRIVATE ${COMMON_HEADERS} ${TEST_HEADERS})
endfunction()

add_test_program(engine_tests *.cpp core/*.cpp algo/*.cpp model/*.cpp sim/*.cpp kinds/*.cpp
    io/*.cpp render/*.cpp cli/*.cpp)
target_link_libraries(engine_tests PRIVATE GTest::gtest_main hwy::hwy nlohmann_json::nlohmann_json
    PkgConfig::meshes OpenEXR::OpenEXR)
add_dependencies(engine_tests emberline)
gtest_discover_tests(engine_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
    PROPERTIES TIMEOUT 600 ENVIRONMENT RC_PARAMS=seed=1)

add_test_program(editor_tests ui/*.cpp)
target_link_libraries(editor_tests PRIVATE ember_ui Qt6::Test nlohmann_json::nlohmann_json)
add_dependencies(editor_tests emberline)
target_precompile_headers(editor_tests PRIVATE <QApplication> <QMenu> <QTest>)

find_package(benchmark QUIET)
if(benchmark_FOUND)
    add_executable(repaint_benchmark benchmarks/repaint_benchmark.cpp)
    target_link_libraries(repaint_benchmark PRIVATE ember_ui benchmark::benchmark)
endif()

# The editor's tests need the keyboard focus, so they take turns on the display.
set_target_properties(editor_tests PROPERTIES
    CROSSCOMPILING_EMULATOR ${PROJECT_SOURCE_DIR}/scripts/with-display)
gtest_discover_tests(editor_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES TIMEOUT 300 RESOURCE_LOCK display)

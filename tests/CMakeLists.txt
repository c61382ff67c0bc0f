find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)
include(GoogleTest)

set(TEST_HEADERS <gtest/gtest.h> <gmock/gmock.h>)

add_layer(test_support FOLDERS support USES ember_cli ember_playing emberline-runtime
    GTest::gmock rapidcheck PRECOMPILE ${TEST_HEADERS})
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(test_support PRIVATE
    SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" PROGRAM_FILE="$<TARGET_FILE:emberline-cli>")

# Test code is not where the time goes when it runs, and it compiles twice as fast this way.
function(add_test_program name)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    if(WIN32)
        list(FILTER sources EXCLUDE REGEX "/(farm|install|library|[a-z_]+_posix)_test\\.cpp$")
    endif()
    add_executable(${name} ${sources})
    compile_in_batches(${name} ${sources})
    target_compile_options(${name} PRIVATE -Og)
    target_link_libraries(${name} PRIVATE ember_allocator test_support)
    target_precompile_headers(${name} PRIVATE ${COMMON_HEADERS} ${TEST_HEADERS})
endfunction()

add_test_program(engine_tests *.cpp core/*.cpp algo/*.cpp model/*.cpp sim/*.cpp kinds/*.cpp
    io/*.cpp render/*.cpp cli/*.cpp runtime/*.cpp)
set(ENGINE_TEST_LIBRARIES GTest::gtest_main hwy::hwy nlohmann_json::nlohmann_json
    PkgConfig::meshes PkgConfig::fonts OpenEXR::OpenEXR ZLIB::ZLIB)
target_link_libraries(engine_tests PRIVATE ${ENGINE_TEST_LIBRARIES})
add_dependencies(engine_tests emberline-cli emberline-play)
gtest_discover_tests(engine_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
    PROPERTIES TIMEOUT ${EMBERLINE_TEST_TIMEOUT} ENVIRONMENT RC_PARAMS=seed=1)

add_test_program(editor_tests ui/*.cpp)
target_link_libraries(editor_tests PRIVATE ember_ui Qt6::Test nlohmann_json::nlohmann_json)
add_dependencies(editor_tests emberline)
target_precompile_headers(editor_tests PRIVATE <QApplication> <QMenu> <QTest>)

# Only scripts/sanitize builds these two.
add_executable(worker_tests EXCLUDE_FROM_ALL sim/simulation_worker_test.cpp)
target_link_libraries(worker_tests PRIVATE test_support ${ENGINE_TEST_LIBRARIES})
add_executable(fuzz_reader EXCLUDE_FROM_ALL fuzz/fuzz_reader.cpp)
target_link_libraries(fuzz_reader PRIVATE test_support -fsanitize=fuzzer)

# Only scripts/bench builds the benchmarks.
add_custom_target(benchmarks)
function(add_benchmark name)
    add_executable(${name} EXCLUDE_FROM_ALL benchmarks/${name}.cpp)
    add_dependencies(benchmarks ${name})
    target_link_libraries(${name} PRIVATE ember_allocator ${ARGN})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
endfunction()
add_benchmark(engine_benchmark ember_kinds ember_io)
add_executable(engine_benchmark_malloc EXCLUDE_FROM_ALL benchmarks/engine_benchmark.cpp)
add_dependencies(benchmarks engine_benchmark_malloc)
target_link_libraries(engine_benchmark_malloc PRIVATE ember_kinds ember_io)
target_include_directories(engine_benchmark_malloc PRIVATE ${PROJECT_SOURCE_DIR})
set_property(SOURCE benchmarks/engine_benchmark.cpp PROPERTY COMPILE_DEFINITIONS
    PLUME_FILE="${PROJECT_SOURCE_DIR}/assets/examples/plume.ember.json")
add_benchmark(drawing_benchmark ember_kinds ember_io ember_render PkgConfig::epoxy)
add_benchmark(editor_benchmark ember_ui)
add_benchmark(runtime_benchmark test_support)
find_package(benchmark QUIET)
if(benchmark_FOUND)
    add_benchmark(repaint_benchmark ember_ui benchmark::benchmark)
endif()

# The editor's tests need the keyboard focus, so they take turns on the display. Their cost starts
# them first, beside the others.
set_target_properties(editor_tests PROPERTIES
    CROSSCOMPILING_EMULATOR ${PROJECT_SOURCE_DIR}/scripts/with-display)
set(EDITOR_TEST_PROPERTIES TIMEOUT ${EMBERLINE_TEST_TIMEOUT} RESOURCE_LOCK display COST 100)
gtest_discover_tests(editor_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    TEST_FILTER -GpuPath.* PROPERTIES ${EDITOR_TEST_PROPERTIES})
add_test(NAME GpuPath COMMAND editor_tests --gtest_filter=GpuPath.*)
set_tests_properties(GpuPath PROPERTIES ${EDITOR_TEST_PROPERTIES} SKIP_REGULAR_EXPRESSION SKIPPED
    ENVIRONMENT "force_gl_renderer=Pretend GPU;GALLIUM_NOOP=1")

# A standalone module with no generated JavaScript: src/wasm.ts loads it.
file(READ include/emberline.h header)
string(REGEX MATCHALL "ember[A-Z][A-Za-z]*\\(" functions "${header}")
list(TRANSFORM functions REPLACE "(.+)\\(" "_\\1")
list(JOIN functions "," functions)

add_executable(emberline-wasm web/struct_sizes.c)
target_link_libraries(emberline-wasm PRIVATE runtime_small runtime_fast)
target_link_options(emberline-wasm PRIVATE -O2 -fwasm-exceptions -msimd128 --no-entry -Wno-version-check
    -sSTANDALONE_WASM -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=1GB -sSTACK_SIZE=2MB
    -sEXPORTED_FUNCTIONS=_malloc,_free,${functions})
set_target_properties(emberline-wasm PROPERTIES OUTPUT_NAME emberline SUFFIX .wasm LINKER_LANGUAGE CXX)

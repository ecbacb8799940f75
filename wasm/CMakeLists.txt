# Writes wasm/generated/stillmap-{threads,single,scalar}.{js,wasm}, which wasm/src loads.
file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
add_library(stillmap_bindings OBJECT ${sources})
compile_by_folder(stillmap_bindings)
target_link_libraries(stillmap_bindings PUBLIC stillmap_core embind)
target_compile_options(stillmap_bindings PRIVATE -Oz)

function(add_module variant)
  add_executable(stillmap-${variant})
  target_link_libraries(stillmap-${variant} PRIVATE stillmap_bindings)
  set_target_properties(stillmap-${variant} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/generated)
  target_link_options(stillmap-${variant} PRIVATE
    --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker,node -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sIMPORTED_MEMORY -sINITIAL_MEMORY=32MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB
    -sINCOMING_MODULE_JS_API=wasmMemory,locateFile,mainScriptUrlOrBlob ${ARGN})
endfunction()

# A thread cannot start while the worker that asks for it is busy, so all are spawned with the module.
set(threads -pthread -sPTHREAD_POOL_SIZE=Module.helperThreads -Wno-pthreads-mem-growth)
if(STILLMAP_SIMD)
  add_module(threads ${threads})
  # The same objects, linked without shared memory. That goes for the C++ library too, which is slow to build again.
  add_module(single -nostdlibxx -lc++-mt-legacyexcept -lc++abi-mt-legacyexcept -lunwind-mt-legacyexcept)
  add_dependencies(stillmap-single stillmap-threads)
else()
  add_module(scalar ${threads})
endif()

# Writes wasm/generated/stillmap-{threads,single,scalar}.{js,wasm}, which wasm/src loads.
if(NOT STILLMAP_SIMD)
  set(variant scalar)
elseif(STILLMAP_THREADS)
  set(variant threads)
else()
  set(variant single)
endif()

file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
add_executable(stillmap_wasm ${sources})
target_link_libraries(stillmap_wasm PRIVATE stillmap_core embind)
target_compile_options(stillmap_wasm PRIVATE -Os)
set_target_properties(stillmap_wasm PROPERTIES
  OUTPUT_NAME stillmap-${variant} RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/generated)

target_link_options(stillmap_wasm PRIVATE
  --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker,node -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
  -sIMPORTED_MEMORY -sINITIAL_MEMORY=32MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB
  -sINCOMING_MODULE_JS_API=wasmMemory,locateFile,mainScriptUrlOrBlob)
if(STILLMAP_THREADS)
  # A thread cannot start while the worker that asks for it is busy, so all are spawned with the module.
  target_link_options(stillmap_wasm PRIVATE -sPTHREAD_POOL_SIZE=Module.helperThreads -Wno-pthreads-mem-growth)
endif()

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/*.cpp live/*.cpp support/*.cpp)
add_executable(stillmap_tests ${sources})
compile_by_folder(stillmap_tests)
target_link_libraries(stillmap_tests PRIVATE stillmap_core stillmap_live GTest::gtest_main rapidcheck)
target_compile_definitions(stillmap_tests PRIVATE STILLMAP_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
target_compile_options(stillmap_tests PRIVATE -O1 -Wno-deprecated-declarations) # RapidCheck uses std::aligned_storage
target_precompile_headers(stillmap_tests PRIVATE ${PRECOMPILED} <gtest/gtest.h> <rapidcheck.h>)

file(GLOB sources CONFIGURE_DEPENDS bench/gdg/*.cpp)
add_executable(gdg_bench ${sources})
compile_by_folder(gdg_bench)
target_link_libraries(gdg_bench PRIVATE stillmap_core)

# The fuzz targets have a build of their own. Compiling them here keeps them current and linted.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.cpp)
add_library(stillmap_fuzz_targets OBJECT ${fuzz_sources})
compile_by_folder(stillmap_fuzz_targets)
target_link_libraries(stillmap_fuzz_targets PRIVATE stillmap_core)
target_compile_options(stillmap_fuzz_targets PRIVATE -O0)

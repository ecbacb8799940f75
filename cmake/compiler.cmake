# No fused multiply-add, so that every instruction set rounds alike and gives the same labels.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow -Wno-missing-field-initializers)

# Eigen's own vectorisation orders sums differently on each instruction set.
add_compile_definitions(EIGEN_DONT_VECTORIZE)

if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp") # lets a compiler cache keep precompiled headers
else()
  add_compile_options(-Wno-subobject-linkage) # it takes the sources that a unit includes for headers
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # SSE4 and POPCNT, as every processor since 2011 has: floor and bit counts are then one instruction each.
  add_compile_options(-march=x86-64-v2)
  add_compile_definitions(HWY_DISABLE_PCLMUL_AES)
endif()

if(NOT STILLMAP_SIMD)
  add_compile_options(-fno-vectorize -fno-slp-vectorize)
  add_compile_definitions(HWY_COMPILE_ONLY_SCALAR)
elseif(EMSCRIPTEN)
  add_compile_options(-msimd128)
else()
  # Chosen at run time from SSE4 and AVX2 on x86. ARM has NEON.
  add_compile_definitions("HWY_DISABLED_TARGETS=(~(HWY_AVX2|HWY_SSE4|HWY_NEON_WITHOUT_AES|HWY_EMU128|HWY_SCALAR))")
endif()

if(STILLMAP_SANITIZE)
  add_compile_options(-fsanitize=${STILLMAP_SANITIZE} -fno-sanitize-recover=all -O1 -gline-tables-only)
  add_link_options(-fsanitize=${STILLMAP_SANITIZE})
endif()

if(EMSCRIPTEN)
  add_compile_options(-pthread -fwasm-exceptions -Wno-version-check)
  add_link_options(-fwasm-exceptions -Wno-version-check)
endif()

# The native compiler, the checks and the C++ libraries. `npm start` and `npm test` install this.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cmake=4.4
  - ninja=1.13
  - clangxx=22
  - clang-tools=22 # skips system headers, which makes clang-tidy five times as fast as 21
  - ruff=0.16
  - binaryen=121 # Emscripten's own Binaryen 117 cannot link at -O3
  - eigen=5.0.1
  - libhwy=1.4.0
  - nanoflann=1.6.1
  - unordered_dense=4.8.1
  - nlohmann_json=3.12.0
  - fast_float=8.1.0
  - cli11=2.7.2
  - libarrow=25.0.0
  - laz-perf=3.4.0
  - gtest=1.17.0 # the one that rapidcheck is built for
  - rapidcheck=2023.4.13

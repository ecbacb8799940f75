# Emscripten pins its own Clang and Binaryen, so it lives apart from native.yml.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - nodejs=26

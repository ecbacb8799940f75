# The target stillmap_dependencies: the libraries that the core needs.
add_library(stillmap_dependencies INTERFACE)

if(EMSCRIPTEN)
  # The native include folder also holds system headers, so only the header-only libraries are linked in.
  set(headers ${CMAKE_BINARY_DIR}/include)
  file(MAKE_DIRECTORY ${headers})
  foreach(library eigen3/Eigen hwy ankerl nlohmann fast_float nanoflann.hpp)
    cmake_path(GET library FILENAME name)
    file(CREATE_LINK ${STILLMAP_HEADERS}/${library} ${headers}/${name} SYMBOLIC)
  endforeach()
  target_include_directories(stillmap_dependencies SYSTEM INTERFACE ${headers})
else()
  foreach(package Eigen3 hwy unordered_dense nlohmann_json FastFloat nanoflann Threads)
    find_package(${package} REQUIRED)
  endforeach()
  target_link_libraries(stillmap_dependencies INTERFACE
    Eigen3::Eigen hwy::hwy unordered_dense::unordered_dense nlohmann_json::nlohmann_json
    FastFloat::fast_float nanoflann::nanoflann Threads::Threads)
endif()

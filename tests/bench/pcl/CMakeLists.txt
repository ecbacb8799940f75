# Optional, and built with the system's compiler against its PCL.
cmake_minimum_required(VERSION 4.4)
project(pcl_timer CXX)

find_package(PkgConfig REQUIRED)
pkg_check_modules(PCL REQUIRED IMPORTED_TARGET pcl_filters)

add_executable(pcl_timer main.cpp)
target_compile_features(pcl_timer PRIVATE cxx_std_23)
target_compile_options(pcl_timer PRIVATE -O3 -DNDEBUG)
target_link_libraries(pcl_timer PRIVATE PkgConfig::PCL)
# The project's own linker comes first on the path, and does not find the system's libraries.
target_link_options(pcl_timer PRIVATE -B/usr/bin)

# The command line.
find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp arguments/*.cpp codecs/*.cpp commands/*.cpp host/*.cpp)
add_executable(stillmap ${sources})
compile_by_folder(stillmap)
target_link_libraries(stillmap PRIVATE stillmap_core CLI11::CLI11)
target_compile_definitions(stillmap PRIVATE STILLMAP_VERSION="${PROJECT_VERSION}")
# Nothing here is hot, and this halves the time to compile it.
target_compile_options(stillmap PRIVATE -O1)
target_precompile_headers(stillmap PRIVATE ${PRECOMPILED} <filesystem> <iostream>)

# Modules lie beside the program when it is built, and in a folder of their own when it is installed.
include(GNUInstallDirs)
set(origin $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
set(module_folder ${CMAKE_INSTALL_LIBDIR}/stillmap)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
# Otherwise CMake leaves room for the installed path with empty entries, which mean the working folder.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR} OUTPUT_VARIABLE libraries)
set_target_properties(stillmap PROPERTIES
  INSTALL_RPATH "${origin}/${libraries}/stillmap;${origin}" INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
target_link_libraries(stillmap PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(stillmap PRIVATE STILLMAP_MODULE_SUFFIX="${CMAKE_SHARED_MODULE_SUFFIX}")
install(TARGETS stillmap RUNTIME_DEPENDENCY_SET bundled)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)

# Code that needs a large or optional library, which the program loads only when it is wanted.
function(add_module target)
  add_library(${target} MODULE ${ARGN})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  set_target_properties(${target} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} INSTALL_RPATH ${origin})
  add_dependencies(stillmap ${target})
  install(TARGETS ${target} RUNTIME_DEPENDENCY_SET bundled LIBRARY DESTINATION ${module_folder})
endfunction()

add_subdirectory(codecs)
add_subdirectory(library)
add_subdirectory(live)

# For a release: the toolchain's libraries, so that it runs without them. The C runtime and DDS stay the system's.
install(RUNTIME_DEPENDENCY_SET bundled
  POST_EXCLUDE_REGEXES "^(/usr)?/lib"
  LIBRARY DESTINATION ${module_folder} COMPONENT bundle EXCLUDE_FROM_ALL)

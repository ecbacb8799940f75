set(PRECOMPILED ${CMAKE_CURRENT_LIST_DIR}/precompiled.h)

# Every unit costs seconds to compile and lint before its first line, for the templates of <format>, Eigen and JSON. So
# only these folders, which are large, are units of their own, with their subfolders. The rest of a target is one unit.
set(OWN_UNITS
  "core/(formats/(clouds|layouts)|methods/(gdg|sightline))" "core/(align|formats|methods|session)"
  "native/arguments" "tests/core/(clouds|layouts|methods|session)")

# Highway compiles a file of kernels once for each instruction set by including it again. Here, they all go round together.
function(compile_kernels_together target sources)
  set(unit ${CMAKE_CURRENT_BINARY_DIR}/${target}_kernels.cpp)
  set(again "#undef HWY_TARGET_INCLUDE\n#define HWY_TARGET_INCLUDE \"${unit}\"\n")
  list(TRANSFORM sources REPLACE "(.+)" "#include \"\\1\"  // NOLINT(bugprone-suspicious-include)\n" OUTPUT_VARIABLE includes)
  string(JOIN "" text "${again}" "#include <hwy/foreach_target.h>\n" ${includes} "${again}")
  file(CONFIGURE OUTPUT ${unit} CONTENT "${text}")
  set_source_files_properties(${sources} PROPERTIES HEADER_FILE_ONLY ON)
  target_sources(${target} PRIVATE ${unit})
endfunction()

# Names in anonymous namespaces must be unique within a unit.
function(compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(JOIN OWN_UNITS "|" own_units)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} has_kernels REGEX "hwy/foreach_target")
    if(has_kernels)
      list(APPEND kernels ${source})
    else()
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
      string(REGEX MATCH "^(${own_units}|[a-z]+)" unit ${folder})
      string(MAKE_C_IDENTIFIER ${unit} group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
  if(kernels)
    compile_kernels_together(${target} "${kernels}")
  endif()
endfunction()

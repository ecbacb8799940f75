file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(stillmap_core STATIC ${sources})
compile_by_folder(stillmap_core)
target_include_directories(stillmap_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(stillmap_core PUBLIC stillmap_dependencies)
target_precompile_headers(stillmap_core PRIVATE
  <algorithm> <coroutine> <format> <functional> <map> <memory> <optional> <ranges> <span> <string> <thread> <vector>
  <Eigen/Geometry> <nlohmann/json.hpp>)

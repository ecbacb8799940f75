#include <algorithm>

#include "core/formats/layouts/kinds/kinds.h"
#include "core/formats/layouts/scan_folder.h"
#include "core/formats/paths.h"

namespace stillmap {
namespace {

/// Of the newest run, the copy with the most digits.
std::string kiss_icp_poses(const LayoutInput& input) {
  const Paths found = input.files.where([](std::string_view path) {
    return path.ends_with("_poses.npy") || path.ends_with("_poses_kitti.txt") || path.ends_with("_poses_tum.txt");
  });
  if (found.empty()) return "";
  return first_of(best_pose_files(input.files.beside(
      {folder_of(found.back())}, [&](std::string_view path) { return std::ranges::contains(found, path); })));
}

bool fits_kiss_icp(const LayoutInput& input) {
  return !kiss_icp_poses(input).empty() && input.files.named({"poses.txt", "optimized_poses.txt"}).empty();
}

Task<Layout> read_kiss_icp(const LayoutInput& input) {
  Layout layout = read_scan_folder(input);
  if (const std::string poses = kiss_icp_poses(input); !poses.empty()) layout.poses = {poses};
  co_return layout;
}

}  // namespace

LayoutKind kiss_icp_layout() {
  return {"KISS-ICP", "the scans that it was run on, since it writes only poses", fits_kiss_icp, read_kiss_icp};
}

}  // namespace stillmap

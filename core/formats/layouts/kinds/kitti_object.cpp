
#include "core/formats/layouts/kinds/kinds.h"
#include "core/formats/layouts/scan_folder.h"
#include "core/formats/paths.h"

namespace stillmap {
namespace {

Paths object_labels(const LayoutInput& input) {
  return input.files.where([](auto path) { return parent_name(path) == "label_2" && extension_of(path) == ".txt"; });
}

bool fits_kitti_object(const LayoutInput& input) {
  return !object_labels(input).empty() && !clouds_in(input.files, "velodyne").empty();
}

Task<Layout> read_kitti_object(const LayoutInput& input) {
  // Only training/ has labels, so testing/ beside it is left out.
  const std::string label = first_of(object_labels(input));
  const std::string_view root = folder_of(folder_of(label));
  Paths scans = clouds_in(input.files, "velodyne");
  std::erase_if(scans, [&](const std::string& path) { return folder_of(folder_of(path)) != root; });
  if (label.empty() || scans.empty()) co_return Layout();

  Layout layout{.stored_frame = "sensor"};
  for (const std::string& path : scans) {
    const std::string name = std::string(stem_of(path)) + ".txt";
    const std::string calibration = path_in(path_in(root, "calib"), name);
    layout.scans.push_back({.path = path,
                            .box_file = path_in(folder_of(label), name),
                            .calibration = input.files.has(calibration) ? calibration : ""});
  }
  layout.missing =
      "KITTI's object scans are separate moments with no poses, so only their boxes can remove objects; the odometry "
      "and tracking sets have sequences.";
  co_return layout;
}

}  // namespace

LayoutKind kitti_object_layout() {
  return {kKittiObject, "velodyne/*.bin and label_2/*.txt", fits_kitti_object, read_kitti_object};
}

}  // namespace stillmap

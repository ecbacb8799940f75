#include "core/formats/layouts/file_roles.h"

#include <algorithm>

#include "core/formats/clouds/cloud_format.h"
#include "core/formats/layouts/file_list.h"
#include "core/formats/paths.h"

namespace stillmap {
namespace {

bool is_among(std::string_view word, std::string_view list) { return std::ranges::contains(words(list), word); }

bool stem_ends_in(std::string_view path, std::string_view endings) {
  const std::string stem = lower_case(stem_of(path));
  return std::ranges::any_of(words(endings), [&](std::string_view ending) { return stem.ends_with(ending); });
}

bool stem_has_word(std::string_view path, std::string_view wanted) {
  std::string stem = lower_case(stem_of(path));
  std::ranges::replace_if(stem, [](char c) { return c < 'a' || c > 'z'; }, ' ');
  return std::ranges::any_of(words(stem), [&](std::string_view word) { return is_among(word, wanted); });
}

}  // namespace

bool is_pose_file(std::string_view path) {
  const std::string extension = extension_of(path);
  if (extension == ".tum" || extension == ".g2o") return true;
  if (is_among(lower_case(name_of(path)), "pose.json pos_log.txt transformations.pcd city_se3_egovehicle.feather"))
    return true;
  return is_among(extension, ".txt .csv .tsv .npy") &&
         (stem_ends_in(path, "poses trajectory") || stem_has_word(path, "pose poses traj trajectory odom odometry"));
}

bool is_calibration_file(std::string_view path) {
  return extension_of(path) == ".txt" && (stem_ends_in(path, "calib") || parent_name(path) == "calib");
}

bool is_times_file(std::string_view path) {
  return is_among(extension_of(path), ".txt .csv .tsv") && stem_ends_in(path, "times timestamps");
}

bool is_box_file(std::string_view path) {
  return (is_among(extension_of(path), ".json .csv .tsv") && stem_ends_in(path, "boxes objects detections")) ||
         lower_case(name_of(path)) == "annotations.feather";
}

bool is_cloud_file(std::string_view path) {
  if (format_of(path) == nullptr) return false;
  const std::string extension = extension_of(path);
  if (is_among(extension, ".txt .csv .npy") &&
      (stem_ends_in(path, "readme license notes mask special_nodes _gt _gt_kitti _gt_tum") ||
       is_among(parent_name(path), "poses pose label_2 label_02 boxes")))
    return false;
  if (is_among(lower_case(name_of(path)), "trajectory.pcd egovehicle_se3_sensor.feather flow_labels.feather"))
    return false;
  return !is_pose_file(path) && !is_calibration_file(path) && !is_times_file(path) && !is_box_file(path);
}

int pose_file_rank(std::string_view path) {
  const std::string stem = lower_case(stem_of(path));
  if (extension_of(path) == ".g2o") return 7;  // its vertices are often only initial estimates
  if (stem == "optimized_poses") return 0;
  if (is_among(stem, "poses pose traj_lidar")) return 1;
  if (stem_has_word(path, "odom odometry")) return 6;
  if (stem.ends_with("poses")) return extension_of(path) == ".npy" ? 2 : 3;
  return stem.ends_with("poses_kitti") ? 4 : 5;
}

}  // namespace stillmap

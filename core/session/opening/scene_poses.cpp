#include "core/session/opening/scene_poses.h"

#include <algorithm>
#include <utility>

#include "core/base/counted.h"
#include "core/formats/layouts/pairing.h"
#include "core/formats/layouts/scan_folder.h"
#include "core/formats/paths.h"
#include "core/formats/poses/calibration.h"

namespace stillmap {
namespace {

Task<PoseFile> read_planned_poses(ScenePlan& plan, const OpenOptions& options) {
  const std::string& format = options.pose_format.empty() ? plan.pose_format : options.pose_format;
  PoseFile poses;
  co_await read_each(plan, {plan.pose_file},
                     [&](std::size_t, Bytes file) { poses = read_pose_file(plan.pose_file, std::move(file), format); });
  co_return poses;
}

/// The dataset's own files, poses.txt and 04.txt, are always the camera's. What an odometry program wrote beside them
/// depends on how it was run.
bool are_camera_poses(const std::string& path, std::span<const Pose> poses, const Pose& lidar_to_camera) {
  const std::string stem = lower_case(stem_of(path));
  const bool looks_along_x = lidar_to_camera(2, 0) > 0.9;
  if (stem == "poses" || parse_count(stem) || !looks_along_x) return true;
  return moves_like_camera(poses).value_or(!stem.starts_with("velodyne"));
}

[[noreturn]] void refuse_pairing(const ScenePlan& plan, const PoseFile& file) {
  const PlannedScan& first = plan.scans.front();
  std::string clocks;
  if (first.time && !file.stamps.empty()) {
    clocks = std::format(", and none at a scan's time: they start at {:.3f} s, and the scans at {:.3f} s",
                         to_seconds(file.stamps.front()), to_seconds(*first.time));
  }
  throw InputError(std::format("{}: the file has {} for {}{}.", plan.pose_file, counted(file.poses.size(), "pose"),
                               counted(plan.scans.size(), "scan"), clocks));
}

void drop_unposed(ScenePlan& plan) {
  const auto unposed = std::ranges::find_if(plan.scans, [](const PlannedScan& scan) { return !scan.pose; });
  if (unposed == plan.scans.end()) return;
  const std::string first = unposed->path;
  const std::size_t count = std::erase_if(plan.scans, [](const PlannedScan& scan) { return !scan.pose; });
  plan.warnings.push_back(std::format("Left out {} at whose time {} has no pose, starting with {}.",
                                      counted(count, "scan"), plan.pose_file, first));
  for (std::size_t i = 0; i < plan.scans.size(); ++i) plan.scans[i].index = i;
}

void say_how_paired(ScenePlan& plan, const PoseFile& file, Pairing pairing) {
  plan.pose_rows = file.poses.size();
  plan.posed_by = pairing == Pairing::kByStamp ? "by stamp" : "";
  if (pairing == Pairing::kInterpolated) {
    plan.posed_by = std::format("poses interpolated by stamp from {}", with_commas(std::exchange(plan.pose_rows, 0)));
  } else if (pairing == Pairing::kByNumber) {
    plan.warnings.push_back(std::format("{} of the {} poses in {} are used, chosen by the number in each scan's name.",
                                        plan.scans.size(), file.poses.size(), plan.pose_file));
  }
}

}  // namespace

Task<> make_lidar_poses(ScenePlan& plan, const OpenOptions& options, std::vector<Pose>& poses) {
  if (options.calibration == "none") co_return;
  const bool is_stated = !options.calibration.empty();
  const std::string& path = is_stated ? options.calibration : plan.calibration;
  if (path.empty()) {
    const bool seem_camera_poses = parent_name(plan.pose_file) == "poses" || moves_like_camera(poses).value_or(false);
    if (seem_camera_poses && !plan.scans.empty() && parent_name(plan.scans.front().path) == "velodyne") {
      plan.warnings.push_back(
          std::format("There is no calib.txt, so {} is taken to hold LiDAR, not camera, poses.", plan.pose_file));
    }
    co_return;
  }
  std::optional<Pose> lidar_to_camera;
  co_await read_each(plan, {path}, [&](std::size_t, const Bytes& file) { lidar_to_camera = read_calibration(file); });
  if (!lidar_to_camera) {
    plan.warnings.push_back(std::format("{} has no Tr line, so the poses are taken as the LiDAR's.", path));
  } else if (is_stated || are_camera_poses(plan.pose_file, poses, *lidar_to_camera)) {
    for (Pose& pose : poses) pose = lidar_pose(pose, *lidar_to_camera);
  } else {
    plan.warnings.push_back(
        std::format("The poses in {} are the LiDAR's already, so {} is not applied.", plan.pose_file, path));
  }
}

Task<> add_poses(ScenePlan& plan, const OpenOptions& options) {
  if (!options.poses.empty()) plan.poses = {options.poses};
  if (plan.poses.empty()) co_return;
  if (plan.poses.size() > 1)
    throw InputError(std::format("Both {} and {} look like the poses; choose one.", plan.poses[0], plan.poses[1]));
  plan.pose_file = plan.poses.front();
  if (plan.pose_rows > 0) co_return;

  PoseFile file = co_await read_planned_poses(plan, options);
  co_await make_lidar_poses(plan, options, file.poses);
  const Pairing pairing = pair_poses(plan.scans, file);
  if (pairing == Pairing::kNone && plan.scans.size() == 1 && !file.is_exact) {
    if (plan.missing.empty()) declare_merged(plan, kExportAdvice);
    plan.pose_file.clear();
    co_return;
  }
  if (pairing == Pairing::kNone) refuse_pairing(plan, file);
  drop_unposed(plan);
  say_how_paired(plan, file, pairing);
}

void fix_sensor(ScenePlan& plan, const Vector3& origin) {
  for (PlannedScan& scan : plan.scans) {
    scan.pose = Pose(Eigen::Translation3d(origin));
    scan.in_map_frame = true;
  }
  plan.posed_by = "a fixed sensor";
  plan.pose_rows = 0;
}

}  // namespace stillmap

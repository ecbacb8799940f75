#include "core/session/opening/side_files.h"

#include <algorithm>

#include "core/base/counted.h"
#include "core/base/job.h"
#include "core/cloud/coordinates.h"
#include "core/formats/boxes/boxes.h"
#include "core/formats/labels.h"
#include "core/formats/layouts/file_roles.h"
#include "core/formats/layouts/scan_folder.h"
#include "core/formats/messages.h"
#include "core/formats/paths.h"
#include "core/formats/poses/calibration.h"
#include "core/formats/poses/keyed_text.h"
#include "core/session/opening/scene_poses.h"

namespace stillmap {
namespace {

/// A larger file is a cloud unless its name says otherwise, and so is not read twice.
constexpr std::uint64_t kLargestToTry = 4U << 20U;

struct SideFile {
  std::string kind;
  std::string holds;  // "271 poses"
  std::size_t rows = 0;
  Bounds bounds;
  std::vector<Pose> poses;
};

// Each refuses a file of another kind.

SideFile as_poses(const std::string& path, Bytes file, const OpenOptions& options) {
  PoseFile read = read_pose_file(path, std::move(file), options.pose_format);
  // Eight columns of a cloud can pass for poses: a normal and its curvature have a length of about one.
  if (!is_pose_file(path) && !read.format.starts_with("named") && !read.format.starts_with("matrix") &&
      options.pose_format.empty() && (read.format.starts_with("x y z") || !std::ranges::is_sorted(read.stamps)))
    throw InputError("the rows are not in order of time.");
  SideFile side{"poses", std::format("{} ({})", counted(read.poses.size(), "pose"), read.format), read.poses.size()};
  for (const Pose& pose : read.poses) side.bounds.extend(pose.translation());
  side.poses = std::move(read.poses);
  return side;
}

SideFile as_boxes(const std::string& path, Bytes file, const OpenOptions& options) {
  const bool is_kitti = box_format_of(path, file, "") == "kitti";
  const BoxFile read = read_boxes(path, std::move(file), {.skip_invalid = options.skip_invalid_boxes});
  const std::vector<Box> boxes = read.all();
  if (boxes.empty() && read.ignored == 0 && !is_box_file(path)) throw InputError("there are no boxes.");
  SideFile side{"boxes", counted(boxes.size(), "box"), boxes.size() + read.ignored + read.skipped.size()};
  if (read.ignored > 0) side.holds += std::format(" and {} of other classes", counted(read.ignored, "row"));
  for (const Box& box : is_kitti ? std::vector<Box>() : boxes) side.bounds.extend(box.center);
  return side;
}

// NOLINTBEGIN(performance-unnecessary-value-param): they share a signature with those that keep the bytes.
SideFile as_calibration(const std::string&, Bytes file, const OpenOptions&) {
  if (!read_calibration(file)) throw InputError("there is no Tr line, nor Tr_velo_to_cam.");
  return {"calibration", "a KITTI calibration", read_keyed_text(file).size()};
}

SideFile as_times(const std::string&, Bytes file, const OpenOptions&) {
  const std::size_t rows = read_times(file).size();
  return {"times", counted(rows, "time"), rows};
}

SideFile as_labels(const std::string&, Bytes file, const OpenOptions&) {
  const std::size_t rows = file.size() / kBytesPerLabel;
  check_label_count(file.size(), rows);
  return {"labels", counted(rows, "label"), rows};
}
// NOLINTEND(performance-unnecessary-value-param)

using SideReader = SideFile (*)(const std::string& path, Bytes file, const OpenOptions& options);

SideReader reader_by_name(std::string_view path) {
  if (is_box_file(path) || parent_name(path) == "label_2") return as_boxes;
  if (is_pose_file(path) || lower_case(name_of(path)) == "egovehicle_se3_sensor.feather") return as_poses;
  if (is_calibration_file(path)) return as_calibration;
  if (is_times_file(path)) return as_times;
  return extension_of(path) == ".label" ? as_labels : nullptr;
}

/// The kinds that a file's first bytes leave open. Few are, for most clouds.
std::vector<SideReader> readers_by_content(std::string_view path, const Bytes& file) {
  constexpr std::size_t kLargestCalibration = 1U << 16U;
  const std::string_view start = as_text(file).substr(0, 200);
  if (extension_of(path) == ".npy") {
    const bool is_matrices = start.contains(", 4, 4)") || start.contains(", 3, 4)");
    return is_matrices ? std::vector<SideReader>{as_poses} : std::vector<SideReader>();
  }
  std::vector<SideReader> readers{as_boxes, as_poses};
  if (file.size() < kLargestCalibration) readers.push_back(as_calibration);
  return readers;
}

/// Unset for a cloud, a manifest, and whatever else the name and the content do not show to be a side file.
Task<std::optional<SideFile>> read_side_file(std::string path, std::uint64_t size, const OpenOptions& options) {
  SideReader known = reader_by_name(path);
  const std::string extension = extension_of(path);
  const bool is_sweep = extension == ".feather" && parse_count(stem_of(path));
  const bool may_be_one = std::ranges::contains(words(".txt .csv .tsv .json .npy .feather .odom .kitti"), extension);
  if (known == nullptr && (!may_be_one || is_sweep || size > kLargestToTry)) co_return std::nullopt;
  const Bytes file = co_await read_file(path);
  if (known == nullptr && extension == ".json" && as_text(file).starts_with('[')) known = as_boxes;
  if (known != nullptr) co_return blaming(path, [&] { return known(path, file, options); });
  for (const SideReader reader : readers_by_content(path, file)) {
    try {
      co_return reader(path, file, options);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the next may know it
    }
  }
  co_return std::nullopt;
}

std::string say_missing(const std::string& path, const SideFile& side) {
  const bool is_kiss_icp =
      path.ends_with("_poses.npy") || stem_of(path).ends_with("_poses_kitti") || stem_of(path).ends_with("_poses_tum");
  return std::format("{} is not a scan: it holds {}. {}Open it together with the scans{}.", path, side.holds,
                     is_kiss_icp ? "KISS-ICP saves no points. " : "",
                     side.kind == "poses" ? " that they belong to, or have the SLAM tool save each one" : "");
}

}  // namespace

Task<Json> describe_side_files(std::vector<FileEntry> entries, OpenOptions options) {
  const bool is_stated =
      !options.cloud_format.empty() || !options.layout.empty() || !options.manifest.empty() || !options.rig.empty();
  const auto is_cloud = [](const FileEntry& file) { return is_cloud_file(file.path); };
  if (is_stated || entries.empty() || (entries.size() > 1 && std::ranges::any_of(entries, is_cloud))) co_return Json();
  const FileList files(entries);
  const bool is_lone = entries.size() == 1;
  if (!is_lone && !files.where([](auto path) { return path.ends_with("manifest.json"); }).empty()) co_return Json();
  const std::string path = first_of(is_lone ? files.paths() : best_pose_files(files.where(is_pose_file)));
  if (path.empty()) co_return Json();
  std::optional<SideFile> side = co_await read_side_file(path, files.size_of(path), options);
  if (!side) co_return Json();

  const bool has_bounds = !side->bounds.isEmpty();
  Json description{{"layout", side->kind},
                   {"recognised", std::format("{}: {}, and no scans", name_of(path), side->holds)},
                   {"missing", say_missing(path, *side)},
                   {"scans", 0},
                   {"points", side->rows},
                   {"finite_points", side->rows},
                   {"min", has_bounds ? coordinates(side->bounds.min()) : Json()},
                   {"max", has_bounds ? coordinates(side->bounds.max()) : Json()},
                   {"fields", Json::array()}};
  ScenePlan plan{{.calibration = first_of(files.beside({folder_of(path)}, is_calibration_file))}};
  if (!side->poses.empty()) {
    plan.pose_file = path;
    co_await make_lidar_poses(plan, options, side->poses);
    description["first_position"] = coordinates(side->poses.front().translation());
    description["last_position"] = coordinates(side->poses.back().translation());
  }
  plan.warnings.push_back(description["missing"]);
  description["warnings"] = plan.warnings;
  co_return description;
}

}  // namespace stillmap

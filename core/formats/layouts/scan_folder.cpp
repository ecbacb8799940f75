#include "core/formats/layouts/scan_folder.h"

#include <algorithm>

#include "core/base/index_range.h"
#include "core/base/job.h"
#include "core/formats/layouts/file_roles.h"
#include "core/formats/layouts/scan_names.h"
#include "core/formats/messages.h"
#include "core/formats/paths.h"
#include "core/formats/poses/pose_file.h"

namespace stillmap {
namespace {

Paths find_poses(const FileList& files, const Names& folders) {
  // KITTI odometry keeps the poses of sequences/04 in poses/04.txt.
  const std::string name = std::string(name_of(folders.back())) + ".txt";
  const Paths apart = files.where([&](std::string_view path) {
    return name_of(path) == name && folder_of(path) != folders.front() && !is_calibration_file(path) &&
           !parent_name(path).starts_with("label");
  });
  const Paths found = best_pose_files(files.beside(folders, is_pose_file));
  const bool is_second_best = found.empty() || pose_file_rank(found.front()) > pose_file_rank("poses.txt");
  return is_second_best && !apart.empty() ? Paths{apart.front()} : found;
}

/// Gives each scan the file that has its stem and this ending, from the first of these folders that has any.
void find_for_each(const FileList& files, Layout& layout, const Paths& folders, const Names& endings,
                   std::string PlannedScan::* place) {
  for (const std::string& folder : folders) {
    for (const std::string_view ending : endings) {
      const auto path_for = [&](const PlannedScan& scan) { return path_in(folder, stem_of(scan.path)).append(ending); };
      if (std::ranges::none_of(layout.scans, [&](const PlannedScan& scan) { return files.has(path_for(scan)); }))
        continue;
      for (PlannedScan& scan : layout.scans) scan.*place = path_for(scan);
      return;
    }
  }
}

/// Names that are times give those, and the order, which as text would put 12.5 before 12.25.
void add_times_in_names(const Paths& scans, Layout& layout) {
  const std::vector<Stamp> stamps = stamps_in_names(scans);
  for (std::size_t i = 0; i < stamps.size(); ++i) layout.scans[i].time = stamps[i];
  std::ranges::stable_sort(layout.scans, {}, &PlannedScan::time);
}

}  // namespace

Paths clouds_in(const FileList& files, std::string_view folder) {
  return files.where([&](std::string_view path) { return parent_name(path) == folder && is_cloud_file(path); });
}

Layout read_scan_folder(const LayoutInput& input, std::string_view folder) {
  Paths clouds = folder.empty() ? Paths() : clouds_in(input.files, folder);
  if (clouds.empty()) clouds = input.files.where(is_cloud_file);
  if (clouds.empty()) return {};
  Paths warnings;
  Layout layout = with_side_files(input, choose_scans(clouds, input.hand_picked, warnings));
  layout.warnings = std::move(warnings);
  return layout;
}

Layout with_side_files(const LayoutInput& input, const Paths& scans) {
  const FileList& files = input.files;
  Layout layout;
  for (const std::string& path : scans) layout.scans.push_back({.path = path});
  add_times_in_names(scans, layout);

  const std::string folder(folder_of(scans.front())), parent(folder_of(folder));
  Names folders{folder, parent};
  layout.poses = find_poses(files, folders);
  layout.times = first_of(files.beside(folders, is_times_file));
  layout.simulated = !files.beside(folders, [](auto path) { return name_of(path) == "simulation.json"; }).empty();
  find_for_each(files, layout, {path_in(parent, "labels"), path_in(folder, "labels"), folder}, {".label"},
                &PlannedScan::labels);
  find_for_each(files, layout, {path_in(parent, "label"), path_in(parent, "labels"), path_in(parent, "boxes"), folder},
                {".boxes.json", ".json"}, &PlannedScan::box_file);
  if (layout.scans.front().box_file.empty()) layout.boxes = first_of(files.beside(folders, is_box_file));
  if (!input.poses.empty()) folders.push_back(folder_of(input.poses));
  layout.calibration = first_of(files.beside(folders, is_calibration_file));
  return layout;
}

Paths best_pose_files(Paths candidates) {
  if (candidates.empty()) return {};
  const int best = pose_file_rank(std::ranges::min(candidates, {}, pose_file_rank));
  std::erase_if(candidates, [&](const std::string& path) { return pose_file_rank(path) != best; });
  return candidates;
}

Layout with_folder_for_each(const Paths& scans) {
  Layout layout{.stored_frame = "sensor"};
  for (const std::string& path : scans) {
    const std::string_view first = folder_of(folder_of(scans.front())), own = folder_of(folder_of(path));
    if (own != first) refuse_two_sequences(first, own);
    layout.scans.push_back({.path = path});
  }
  return layout;
}

Task<> read_each(Layout& layout, Paths paths, std::function<void(std::size_t, Bytes)> use) {
  constexpr std::size_t kFilesPerStep = 128;
  layout.input_paths.append_range(paths);
  for (const IndexRange step : split_range(paths.size(), kFilesPerStep)) {
    const auto part = std::span(paths).subspan(step.begin, step.size());
    std::vector<Bytes> files = co_await read_files({part.begin(), part.end()});
    for (std::size_t i = 0; i < part.size(); ++i) blaming(part[i], [&] { use(step.begin + i, std::move(files[i])); });
  }
}

Task<> read_pose_of_each(Layout& layout, Paths paths) {
  layout.posed_by = std::format("poses from {} files", extension_of(paths.front()));
  co_await read_each(layout, paths, [&](std::size_t i, Bytes file) {
    const std::vector<Pose> poses = read_pose_file(paths[i], std::move(file)).poses;
    if (poses.size() != 1) throw InputError(std::format("the file has {} poses for its one scan.", poses.size()));
    layout.scans[i].pose = poses.front();
  });
  layout.poses.clear();
}

void declare_merged(Layout& layout, std::string_view advice) {
  layout.missing = std::format(
      "{} is one cloud, and telling what moved takes the separate scans, each with its pose: {}. Boxes can still crop "
      "it.",
      layout.scans.front().path, advice);
  layout.warnings.push_back(layout.missing);
  layout.poses.clear();
}

}  // namespace stillmap

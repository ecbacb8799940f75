#include "core/session/opening/scene_boxes.h"

#include <algorithm>

#include "core/base/job.h"
#include "core/formats/boxes/boxes.h"
#include "core/formats/layouts/file_roles.h"
#include "core/formats/layouts/pairing.h"
#include "core/formats/layouts/scan_folder.h"
#include "core/formats/messages.h"
#include "core/formats/paths.h"
#include "core/formats/poses/calibration.h"

namespace stillmap {
namespace {

/// Frames count through the scans from 0. Where they run past the last, they are the numbers in the scans' names.
void assign_by_number(ScenePlan& plan, BoxFile& boxes) {
  const std::uint64_t last = boxes.by_number.rbegin()->first;
  const auto numbers = scan_numbers(plan.scans);
  if (numbers.empty() && plan.scans.size() == 1 && boxes.by_number.size() == 1) {
    plan.scans.front().boxes = std::move(boxes.by_number[last]);
    return;
  }
  const bool by_name = last >= plan.scans.size() && !numbers.empty();
  if (last >= plan.scans.size() && !by_name) {
    throw InputError(
        std::format("there are boxes for frame {}, but the input has {}.", last, counted(plan.scans.size(), "scan")));
  }
  for (PlannedScan& scan : plan.scans)
    scan.boxes = std::move(boxes.by_number[by_name ? numbers[scan.index] : scan.index]);
}

void assign_by_name(ScenePlan& plan, const BoxFile& boxes) {
  for (PlannedScan& scan : plan.scans) {
    const std::string_view parent = name_of(folder_of(scan.path));
    const std::string_view name = name_of(scan.path);
    const std::string nested = path_in(parent, name);
    for (const std::string_view key : Names{parent, name, stem_of(name), nested, scan.path}) {
      const auto found = boxes.by_name.find(std::string(key));
      if (found == boxes.by_name.end()) continue;
      scan.boxes.insert(scan.boxes.end(), found->second.begin(), found->second.end());
      break;
    }
  }
}

/// A scan takes the boxes with its very stamp. One that has none of its own takes those that the user selects.
void assign_by_stamp(ScenePlan& plan, BoxFile& boxes, const OpenOptions& options) {
  if (!options.box_stamp && plan.scans.front().time && !options.boxes_as_given) {
    for (PlannedScan& scan : plan.scans) {
      scan.is_annotated = boxes.by_stamp.contains(scan.time.value());
      if (scan.is_annotated) scan.boxes = std::move(boxes.by_stamp[*scan.time]);
    }
    return;
  }
  const Stamp first = boxes.by_stamp.begin()->first;
  if (!options.box_stamp && boxes.by_stamp.size() > 1) {
    throw InputError(std::format("the boxes have {}, from {} on; select one with --timestamp-ns.",
                                 counted(boxes.by_stamp.size(), "timestamp"), first));
  }
  const auto selected = boxes.by_stamp.find(options.box_stamp.value_or(first));
  if (selected == boxes.by_stamp.end())
    throw InputError(std::format("no box has the timestamp {}; the first is {}.", *options.box_stamp, first));
  boxes.unassigned = std::move(selected->second);
}

void assign_boxes(ScenePlan& plan, const std::string& path, BoxFile& boxes, const OpenOptions& options) {
  const bool names_frames = !boxes.by_number.empty() || !boxes.by_name.empty() || !boxes.by_stamp.empty();
  if (names_frames && !boxes.unassigned.empty()) throw InputError("some boxes have a frame and some have none.");
  if (!boxes.by_number.empty()) assign_by_number(plan, boxes);
  if (!boxes.by_name.empty()) assign_by_name(plan, boxes);
  if (!boxes.by_stamp.empty()) assign_by_stamp(plan, boxes, options);
  if (names_frames && boxes.unassigned.empty() &&
      std::ranges::all_of(plan.scans, [](const PlannedScan& scan) { return scan.boxes.empty(); }))
    plan.warnings.push_back(std::format("None of the frames in {} is among the scans, so no scan has a box.", path));

  if (!boxes.unassigned.empty()) {
    for (PlannedScan& scan : plan.scans) scan.boxes = boxes.unassigned;
    if (plan.scans.size() > 1)
      plan.warnings.push_back(std::format("The boxes in {} name no frame, so every scan has all of them.", path));
  }
}

void warn_of_skipped(ScenePlan& plan, const std::string& path, const BoxFile& boxes) {
  if (boxes.skipped.empty()) return;
  plan.warnings.push_back(std::format("Skipped {} in {}, first because {}",
                                      counted(boxes.skipped.size(), "invalid box"), path, boxes.skipped.front()));
}

void warn_of_no_calibration(ScenePlan& plan, const std::string& path) {
  plan.warnings.push_back(std::format(
      "{} has boxes in the camera's frame and no calibration came with it, so they may be 0.3 m off.", path));
}

Pose required_calibration(const Bytes& file) {
  const auto lidar_to_camera = read_calibration(file);
  if (!lidar_to_camera) throw InputError("there is no Tr_velo_to_cam line, nor Tr.");
  return *lidar_to_camera;
}

/// KITTI gives a label file and its calibration the same name.
std::string calibration_for(const std::string& labels, const FileList& files, const OpenOptions& options) {
  if (options.calibration == "none") return "";
  if (!options.calibration.empty() || options.boxes_as_given) return options.calibration;
  const Paths all = files.where(is_calibration_file);
  const auto twin = std::ranges::find(all, name_of(labels), name_of);
  if (twin != all.end()) return *twin;
  return all.size() == 1 && parent_name(all.front()) != "calib" ? all.front() : "";
}

Task<> add_box_file(ScenePlan& plan, std::string path, const FileList& files, const OpenOptions& options) {
  plan.input_paths.push_back(path);
  Bytes file = co_await read_file(path);
  BoxOptions reading{blaming(path, [&] { return box_format_of(path, file, options.box_format); }),
                     options.skip_invalid_boxes};
  if (reading.format == "kitti") {
    const std::string calibration = calibration_for(path, files, options);
    if (calibration.empty()) {
      warn_of_no_calibration(plan, path);
    } else {
      co_await read_each(plan, {calibration},
                         [&](std::size_t, const Bytes& text) { reading.lidar_to_camera = required_calibration(text); });
    }
  }
  blaming(path, [&] {
    BoxFile boxes = read_boxes(path, std::move(file), reading);
    assign_boxes(plan, path, boxes, options);
    warn_of_skipped(plan, path, boxes);
  });
}

Task<> add_box_file_of_each(ScenePlan& plan, const FileList& files, const OpenOptions& options) {
  std::vector<PlannedScan*> scans;
  Paths paths, calibrations;
  for (PlannedScan& scan : plan.scans) {
    scan.is_annotated = files.has(scan.box_file);
    if (!scan.is_annotated) continue;
    scans.push_back(&scan);
    paths.push_back(scan.box_file);
    calibrations.push_back(options.calibration.empty() ? scan.calibration : calibration_for("", files, options));
  }
  std::vector<BoxOptions> readings(scans.size(), {.skip_invalid = options.skip_invalid_boxes});
  if (!paths.empty() && extension_of(paths.front()) == ".txt") {
    for (std::size_t i = 0; i < scans.size(); ++i) {
      readings[i].format = "kitti";
      if (calibrations[i].empty()) continue;
      co_await read_each(plan, {calibrations[i]}, [&](std::size_t, const Bytes& text) {
        readings[i].lidar_to_camera = required_calibration(text);
      });
    }
    if (const auto none = std::ranges::find(calibrations, ""); none != calibrations.end())
      warn_of_no_calibration(plan, paths[static_cast<std::size_t>(none - calibrations.begin())]);
  }
  co_await read_each(plan, paths, [&](std::size_t i, Bytes file) {
    BoxFile boxes = read_boxes(paths[i], std::move(file), readings[i]);
    scans[i]->boxes = boxes.all();
    warn_of_skipped(plan, paths[i], boxes);
  });
}

}  // namespace

Task<> add_boxes(ScenePlan& plan, const FileList& files, const OpenOptions& options) {
  const std::string& path = options.boxes.empty() ? plan.boxes : options.boxes;
  if (!path.empty()) {
    for (PlannedScan& scan : plan.scans) scan.boxes.clear(), scan.is_annotated = true;
    co_await add_box_file(plan, path, files, options);
  } else if (!plan.scans.front().box_file.empty()) {
    co_await add_box_file_of_each(plan, files, options);
  } else if (!plan.has_boxes) {
    co_return;
  }
  plan.has_boxes = true;
  const auto bare = static_cast<std::size_t>(std::ranges::count(plan.scans, false, &PlannedScan::is_annotated));
  if (bare > 0 && options.protocol.empty()) {
    plan.warnings.push_back(
        std::format("No boxes were drawn for {} of the {}, so those are neither cropped nor scored by boxes.", bare,
                    counted(plan.scans.size(), "scan")));
  }
}

}  // namespace stillmap

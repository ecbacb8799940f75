#include "core/session/opening/scene_rig.h"

#include <algorithm>

#include "core/base/job.h"
#include "core/formats/layouts/rig.h"
#include "core/formats/messages.h"
#include "core/formats/paths.h"
#include "core/formats/poses/pose_file.h"
#include "core/formats/text.h"

namespace stillmap {
namespace {

FileList files_of(const RigSensor& sensor, const std::string& rig, FileList files) {
  const std::string prefix = path_in(sensor.folder, "");
  files.drop([&](std::string_view path) { return path == rig || !resolve_path("", path).starts_with(prefix); });
  if (files.paths().empty())
    throw InputError(std::format("{}: the folder {} of sensor {} is not among the files.", rig, prefix, sensor.name));
  return files;
}

void mount(const RigSensor& sensor, int number, std::vector<PlannedScan>& scans) {
  const auto* temperatures = std::get_if<std::vector<double>>(&sensor.temperature);
  if (temperatures != nullptr && temperatures->size() != scans.size()) {
    throw InputError(std::format("sensor {} has {} for {}.", sensor.name, counted(temperatures->size(), "temperature"),
                                 counted(scans.size(), "scan")));
  }
  for (PlannedScan& scan : scans) {
    scan.sensor = number;
    scan.pose = sensor.extrinsic;
    scan.in_map_frame = false;
    if (temperatures != nullptr) scan.temperature = (*temperatures)[scan.index];
    if (const auto* degrees = std::get_if<double>(&sensor.temperature)) scan.temperature = *degrees;
  }
}

/// Moves each frame's scans by the vehicle's pose.
Task<> drive(ScenePlan& plan, std::string path, std::size_t frames) {
  plan.input_paths.push_back(path);
  Bytes file = co_await read_file(path);
  const std::vector<Pose> poses = blaming(path, [&] { return read_pose_file(path, std::move(file)).poses; });
  if (poses.size() != frames) {
    throw InputError(
        std::format("{}: the file has {} for {}.", path, counted(poses.size(), "pose"), counted(frames, "frame")));
  }
  plan.posed_by = std::format("poses from {} and each sensor's extrinsic", name_of(path));
  for (PlannedScan& scan : plan.scans) scan.pose = poses[scan.index] * scan.pose.value();
}

}  // namespace

std::string find_rig(const std::vector<std::string>& paths) {
  const auto depth = [](const std::string& path) { return std::ranges::count(path, '/'); };
  for (const std::string& path : paths) {
    if (name_of(path) == kRigName && depth(path) == depth(*std::ranges::min_element(paths, {}, depth))) return path;
  }
  return "";
}

Task<ScenePlan> plan_rig(std::string rig, FileList files, const OpenOptions& options) {
  if (!options.poses.empty() && options.poses != "fixed")
    throw UsageError(std::format("{} already gives the poses.", rig));
  if (!options.boxes.empty()) throw UsageError("Each sensor of a rig takes its boxes from its own folder.");
  const Bytes file = co_await read_file(rig);
  const OpenOptions of_sensor{.poses = "fixed", .skip_invalid_boxes = options.skip_invalid_boxes};

  ScenePlan plan{{.name = "rig", .posed_by = "poses from each sensor's extrinsic", .input_paths = {rig}}};
  plan.layouts = {plan.name};
  std::size_t frames = 0;
  const std::vector<RigSensor> sensors = read_rig(rig, file);
  for (const RigSensor& sensor : sensors) {
    ScenePlan own = co_await plan_sequence(files_of(sensor, rig, files), of_sensor);
    if (!plan.sensors.empty() && own.scans.size() != frames) {
      throw InputError(
          std::format("{}: sensor {} has {} and sensor {} has {}, but they pair in order, so each needs "
                      "as many.",
                      rig, plan.sensors.front(), counted(frames, "scan"), sensor.name, own.scans.size()));
    }
    frames = own.scans.size();
    blaming(rig, [&] { mount(sensor, static_cast<int>(plan.sensors.size()), own.scans); });
    plan.sensors.push_back(sensor.name);
    std::ranges::move(own.scans, std::back_inserter(plan.scans));
    plan.input_paths.append_range(own.input_paths);
    plan.warnings.append_range(own.warnings);
    for (const std::string& poses : own.poses)
      plan.warnings.push_back(std::format("Ignored {}, as {} gives the poses.", poses, rig));
    plan.has_boxes = plan.has_boxes || own.has_boxes;
    plan.simulated = plan.simulated || own.simulated;
  }
  const auto has_labels = [](const PlannedScan& scan) { return !scan.labels.empty(); };
  if (std::ranges::any_of(plan.scans, has_labels) && !std::ranges::all_of(plan.scans, has_labels)) {
    for (PlannedScan& scan : plan.scans) scan.labels.clear();
    plan.warnings.emplace_back("Only some of the sensors have labels, so nothing is scored.");
  }
  if (const std::string& poses = sensors.front().poses; !poses.empty() && options.poses != "fixed")
    co_await drive(plan, poses, frames);
  std::ranges::stable_sort(plan.scans, {}, &PlannedScan::index);
  co_return plan;
}

}  // namespace stillmap

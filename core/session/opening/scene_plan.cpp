#include "core/session/opening/scene_plan.h"

#include <algorithm>
#include <utility>

#include "core/base/job.h"
#include "core/cloud/assumed_period.h"
#include "core/formats/layouts/file_roles.h"
#include "core/formats/layouts/pairing.h"
#include "core/formats/layouts/scan_folder.h"
#include "core/formats/messages.h"
#include "core/formats/paths.h"
#include "core/methods/gdg/model.h"
#include "core/session/opening/scene_boxes.h"
#include "core/session/opening/scene_poses.h"
#include "core/session/opening/scene_rig.h"
#include "core/session/protocol/protocol.h"

namespace stillmap {
namespace {

Task<> add_times(ScenePlan& plan) {
  co_await read_each(plan, {plan.times}, [&](std::size_t, const Bytes& file) {
    const std::vector<Stamp> times = read_times(file);
    const auto rows = rows_of_scans(plan.scans, times.size());
    if (rows.empty()) {
      throw InputError(
          std::format("the file has {} for {}.", counted(times.size(), "time"), counted(plan.scans.size(), "scan")));
    }
    for (PlannedScan& scan : plan.scans) scan.time = times[rows[scan.index]];
  });
}

/// For files that nobody asked for and most methods do not need.
Task<> or_warn(Task<> task, ScenePlan& plan) {
  try {
    co_await task;
  } catch (const InputError& error) {
    plan.warnings.push_back(std::format("Ignored {}", error.what()));
  }
}

void choose_frames(std::vector<PlannedScan>& scans, IndexRange frames) {
  if (frames.begin >= frames.end) throw UsageError("The range of frames is empty.");
  if (const std::size_t count = scans.back().index + 1; frames.begin >= count)
    throw InputError(std::format("There is no frame {}: the input has {}.", frames.begin, counted(count, "frame")));
  std::erase_if(scans, [&](const PlannedScan& scan) { return scan.index < frames.begin || scan.index >= frames.end; });
}

void thin_frames(std::vector<PlannedScan>& scans, std::size_t every) {
  if (every == 0) throw UsageError("To take one scan in every n, n must be at least 1.");
  const std::size_t first = scans.front().index;
  std::erase_if(scans, [&](const PlannedScan& scan) { return (scan.index - first) % every != 0; });
}

/// Takes the saved models out of `files`, and gives them.
Paths take_models(FileList& files) {
  const auto is_model = [](std::string_view path) { return extension_of(path) == ".gdg"; };
  Paths models = files.where(is_model);
  files.drop(is_model);
  if (files.paths().empty() && !models.empty())
    throw InputError(std::format("{} is a background model; give it together with scans.", models.front()));
  return models;
}

Task<> add_model(ScenePlan& plan, std::string path) {
  plan.input_paths.push_back(path);
  Bytes file = co_await read_file(path);
  gdg::decode_model(file, path);  // refuses a damaged one before the scans are read
  plan.model = std::make_shared<const ModelFile>(std::move(path), std::move(file));
}

/// A cloud on its own may be a scan to look at or convert, so only a name that says otherwise brings a warning.
void explain_lone_cloud(ScenePlan& plan) {
  const std::string stem = lower_case(stem_of(plan.scans.front().path));
  declare_merged(plan, kExportAdvice);
  const auto is_in_name = [&](std::string_view word) { return stem.contains(word); };
  if (std::ranges::none_of(words("map merged global"), is_in_name)) plan.warnings.pop_back();
}

void check_choice(const std::string& value, std::string_view what, std::string_view choices) {
  if (!value.empty() && !std::ranges::contains(words(choices), value))
    throw UsageError(std::format("There is no {} {}; use one of: {}.", what, excerpt(value), choices));
}

}  // namespace

Task<ScenePlan> plan_sequence(FileList files, const OpenOptions& options) {
  const bool is_fixed = options.poses == "fixed" || options.sensor_origin.has_value();
  LayoutInput input{.files = std::move(files),
                    .hand_picked = options.hand_picked,
                    .poses = options.poses,
                    .pose_format = options.pose_format,
                    .manifest = options.manifest,
                    .sequence = options.sequence,
                    .allow_undeskewed = options.allow_undeskewed};
  if (!options.protocol.empty()) input.usual_sequence = find_protocol(options.protocol).sequence;
  ScenePlan plan{co_await read_layout(input, options.layout)};
  plan.layouts = fitting_layouts(input);
  plan.pose_files = input.files.where(is_pose_file);
  if (!options.point_frame.empty()) plan.stored_frame = options.point_frame;

  // Files that an option replaces, or scans that are left out, are still the user's.
  plan.input_paths.append_range(plan.poses);
  plan.input_paths.insert(plan.input_paths.end(), {plan.boxes, plan.calibration, plan.truth_cloud});
  for (const PlannedScan& scan : plan.scans) plan.input_paths.insert(plan.input_paths.end(), {scan.path, scan.labels});

  if (!plan.times.empty()) co_await or_warn(add_times(plan), plan);
  if (!options.boxes.empty() || plan.name == kKittiObject) {
    co_await add_boxes(plan, input.files, options);
  } else {
    co_await or_warn(add_boxes(plan, input.files, options), plan);
  }
  if (is_fixed) {
    fix_sensor(plan, options.sensor_origin.value_or(Vector3::Zero()));
  } else {
    co_await add_poses(plan, options);
  }
  for (PlannedScan& scan : plan.scans)
    scan.stamp = scan.time ? to_seconds(*scan.time) : kAssumedPeriod * static_cast<double>(scan.index);
  co_return plan;
}

Task<ScenePlan> plan_scene(std::vector<FileEntry> entries, const OpenOptions& options) {
  check_choice(options.point_frame, "frame for the points", "sensor map");
  check_choice(options.pose_format, "pose format", kPoseFormats);
  check_choice(options.truth, "kind of ground truth", "labels gt-cloud boxes none");
  FileList files(entries);
  const Paths models = take_models(files);
  if (files.paths().size() > 1) {
    const Names claimed{options.poses, options.boxes, options.map, options.model, options.calibration};
    files.drop([&](std::string_view path) { return std::ranges::contains(claimed, path); });
  }
  const bool may_be_rig = options.manifest.empty() && (options.layout.empty() || lower_case(options.layout) == "rig");
  std::string rig = options.rig;
  if (!may_be_rig || rig.empty()) rig = may_be_rig ? find_rig(files.paths()) : "";
  Task<ScenePlan> planning =
      rig.empty() ? plan_sequence(std::move(files), options) : plan_rig(rig, std::move(files), options);
  ScenePlan plan = co_await planning;

  if (!options.model.empty()) {
    co_await add_model(plan, options.model);
  } else if (models.size() == 1) {
    co_await add_model(plan, models.front());
    plan.warnings.push_back(std::format("{} came with the scans, so gdg uses it as the background.", models.front()));
  } else if (!models.empty()) {
    plan.warnings.push_back(
        std::format("Both {} and {} are background models, so none is used.", models[0], models[1]));
  }
  // One cloud is enough to judge a separate map, or for a saved model to judge it.
  if (plan.scans.size() == 1 && (plan.model || !options.map.empty()))
    std::erase(plan.warnings, std::exchange(plan.missing, ""));
  const bool is_alone = plan.scans.size() == 1 && !plan.scans.front().pose && options.map.empty() && !plan.model;
  if (is_alone && plan.missing.empty() && !plan.has_boxes) explain_lone_cloud(plan);
  if (!plan.pose_file.empty() && !std::ranges::contains(plan.pose_files, plan.pose_file))
    plan.pose_files.push_back(plan.pose_file);
  plan.input_paths.push_back(options.map);
  std::erase(plan.input_paths, "");
  if (options.frames) choose_frames(plan.scans, *options.frames);
  thin_frames(plan.scans, options.every);
  if (!options.protocol.empty()) choose_protocol_frames(find_protocol(options.protocol), plan, options);
  co_return plan;
}

}  // namespace stillmap

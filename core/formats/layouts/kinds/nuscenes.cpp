#include <algorithm>
#include <map>

#include "core/formats/json_values.h"
#include "core/formats/layouts/kinds/kinds.h"
#include "core/formats/layouts/kinds/nuscenes_table.h"
#include "core/formats/layouts/scan_folder.h"
#include "core/formats/messages.h"
#include "core/formats/paths.h"
#include "core/formats/poses/rigid.h"

namespace stillmap {
namespace {

/// A row of sample_data.json whose file is there. The rest are tokens of other tables' rows.
struct Sweep {
  std::string path;
  Stamp time = 0;
  bool is_keyframe = false;
  std::string sample, vehicle, sensor;
};

/// Tables come in a folder for each split, such as v1.0-mini.
struct Tables {
  const FileList& files;
  std::string folder;

  [[nodiscard]] std::string path(std::string_view table) const { return path_in(folder, table) + ".json"; }
  [[nodiscard]] bool has(std::string_view table) const { return files.has(path(table)); }
};

/// Each row's `key`, by its token. Empty if the table is not there.
Task<std::map<std::string, std::string>> read_column(Layout& layout, const Tables& tables, std::string table,
                                                     std::string key) {
  std::map<std::string, std::string> column;
  if (tables.has(table))
    co_await for_each_row(layout, tables.path(table), [&](const Json& row) { column[row.at("token")] = row.at(key); });
  co_return column;
}

/// By the name of their scene.
Task<std::map<std::string, std::vector<Sweep>>> read_sweeps(Layout& layout, const Tables& tables) {
  std::map<std::string, std::string, std::less<>> present;
  for (const std::string& path : tables.files.paths()) {
    if (path.ends_with(".bin")) present.emplace(name_of(path), path);
  }
  auto scene_names = co_await read_column(layout, tables, "scene", "name");
  auto scene_of_sample = co_await read_column(layout, tables, "sample", "scene_token");
  std::map<std::string, std::vector<Sweep>> scenes;
  co_await for_each_row(layout, tables.path("sample_data"), [&](const Json& row) {
    const auto file = present.find(name_of(row.at("filename").get_ref<const std::string&>()));
    if (file == present.end()) return;
    const Stamp microseconds = std::clamp<Stamp>(row.at("timestamp"), 0, INT64_MAX / 1000);
    const std::string sample = text_in(member(&row, "sample_token"));
    scenes[scene_names[scene_of_sample[sample]]].push_back(
        {file->second, 1000 * microseconds, row.value("is_key_frame", true), sample, row.at("ego_pose_token"),
         row.at("calibrated_sensor_token")});
  });
  co_return scenes;
}

/// The pose that each sweep's token names in a table.
Task<std::vector<Pose>> look_up_poses(Layout& layout, std::string path, const std::vector<Sweep>& sweeps,
                                      std::string Sweep::* token) {
  std::map<std::string, std::optional<Pose>> wanted;
  for (const Sweep& sweep : sweeps) wanted[sweep.*token];
  co_await for_each_row(layout, path, [&](const Json& row) {
    if (const auto found = wanted.find(row.at("token")); found != wanted.end()) found->second = pose_in_row(row);
  });
  std::vector<Pose> poses;
  for (const Sweep& sweep : sweeps) {
    if (!wanted[sweep.*token]) throw InputError(std::format("{}: no row has the pose of {}.", path, sweep.path));
    poses.push_back(*wanted[sweep.*token]);
  }
  co_return poses;
}

/// Annotations are in the map frame, and give the width before the length.
Task<> add_annotations(Layout& layout, const Tables& tables, const std::vector<Sweep>& sweeps) {
  std::map<std::string, PlannedScan*> keyframes;
  for (std::size_t i = 0; i < sweeps.size(); ++i) {
    if (sweeps[i].is_keyframe) keyframes[sweeps[i].sample] = &layout.scans[i];
  }
  auto category_names = co_await read_column(layout, tables, "category", "name");
  auto category_of_track = co_await read_column(layout, tables, "instance", "category_token");
  co_await for_each_row(layout, tables.path("sample_annotation"), [&](const Json& row) {
    const auto keyframe = keyframes.find(row.at("sample_token"));
    if (keyframe == keyframes.end()) return;
    const auto size = vector_in(member(&row, "size"));
    if (!size || size->minCoeff() <= 0) throw InputError("its size is not three positive numbers.");
    const Pose place = pose_in_row(row);
    const Pose& sensor = keyframe->second->pose.value();
    const std::string track = text_in(member(&row, "instance_token"));
    keyframe->second->boxes.push_back({sensor.inverse() * place.translation(), Vector3(size->y(), size->x(), size->z()),
                                       yaw_of(place.linear()) - yaw_of(sensor.linear()),
                                       category_names[category_of_track[track]], track});
    layout.has_boxes = true;
  });
}

Task<> add_scene(Layout& layout, const Tables& tables, std::vector<Sweep> sweeps) {
  std::ranges::stable_sort(sweeps, {}, &Sweep::time);
  const auto vehicle = co_await look_up_poses(layout, tables.path("ego_pose"), sweeps, &Sweep::vehicle);
  const auto sensor = co_await look_up_poses(layout, tables.path("calibrated_sensor"), sweeps, &Sweep::sensor);
  for (std::size_t i = 0; i < sweeps.size(); ++i) {
    layout.scans.push_back({.path = sweeps[i].path,
                            .pose = vehicle[i] * sensor[i],
                            .time = sweeps[i].time,
                            .is_annotated = sweeps[i].is_keyframe});
  }
  if (tables.has("sample_annotation")) co_await add_annotations(layout, tables, sweeps);
}

Task<Layout> read_nuscenes(const LayoutInput& input) {
  Layout layout{.stored_frame = "sensor",
                .posed_by = "poses from ego_pose and calibrated_sensor",
                .truth_margin = 0.25,
                .boxes_are_level = true,
                .simulated = !input.files.named({"simulation.json"}).empty()};
  for (const std::string& path : input.files.named({"sample_data.json"})) {
    const Tables tables{input.files, std::string(folder_of(path))};
    const auto scenes = co_await read_sweeps(layout, tables);
    for (const auto& [name, sweeps] : scenes) layout.sequences.push_back(name);
    auto scene = scenes.find(input.sequence.empty() ? input.usual_sequence : input.sequence);
    if (scene == scenes.end() && input.sequence.empty()) scene = scenes.begin();
    if (scene == scenes.end()) continue;
    layout.sequence = scene->first;
    if (scenes.size() > 1 && input.sequence.empty() && layout.sequence != input.usual_sequence) {
      layout.warnings.push_back(
          std::format("The files hold {} scenes, and {} was opened; name another as the sequence.", scenes.size(),
                      layout.sequence));
    }
    co_await add_scene(layout, tables, scene->second);
    break;
  }
  std::erase(layout.sequences, "");
  if (layout.scans.empty() && !layout.sequences.empty()) {
    throw InputError(std::format("There is no scene {} among the files, whose first is {}.", excerpt(input.sequence),
                                 layout.sequences.front()));
  }
  co_return layout;
}

}  // namespace

LayoutKind nuscenes_layout() {
  return {"nuScenes", "samples/LIDAR_TOP/*.pcd.bin and the JSON tables that list them",
          [](const LayoutInput& input) { return !input.files.named({"sample_data.json"}).empty(); }, read_nuscenes};
}

}  // namespace stillmap

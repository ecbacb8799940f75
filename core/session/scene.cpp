#include "core/session/scene.h"

#include <algorithm>
#include <map>

#include "core/base/counted.h"
#include "core/base/job.h"
#include "core/cloud/coordinates.h"
#include "core/formats/clouds/crs.h"
#include "core/formats/labels.h"
#include "core/formats/messages.h"
#include "core/formats/paths.h"
#include "core/session/file_sequence.h"
#include "core/session/opening/recognition.h"
#include "core/session/opening/scene_truth.h"
#include "core/session/opening/side_files.h"
#include "core/session/scene_placement.h"

namespace stillmap {
namespace {

class FileScene : public Scene {
 public:
  FileScene(ScenePlan plan, Placement placement, std::unique_ptr<FileSequence> scans, std::unique_ptr<FileSequence> map,
            TruthSource truth)
      : plan_(std::move(plan)),
        placement_(placement),
        scans_(std::move(scans)),
        map_(std::move(map)),
        truth_(std::move(truth)) {}

  Sequence& scans() override { return scans_->sequence; }
  Sequence& map() override { return judged().sequence; }
  [[nodiscard]] bool has_poses() const override { return placement_.has_poses; }
  [[nodiscard]] bool has_boxes() const override { return plan_.has_boxes; }
  [[nodiscard]] bool has_truth() const override { return truth_ != nullptr; }
  [[nodiscard]] const std::vector<std::string>& warnings() const override { return plan_.warnings; }
  [[nodiscard]] std::shared_ptr<const ModelFile> model() const override { return plan_.model; }
  [[nodiscard]] std::span<const CloudSource> sources() const override { return judged().sources; }
  [[nodiscard]] std::vector<std::string> input_paths() const override { return plan_.input_paths; }

  Task<Buffer<Truth>> truth(std::size_t scan) override {
    if (!has_truth()) throw UsageError("The scene has no ground truth.");
    return truth_(scan);
  }

  [[nodiscard]] Json describe() const override {
    const FileSequence& points = judged();
    const auto corner = [&](const Vector3& v) { return points.finite_points == 0 ? Json() : coordinates(v); };
    const bool in_map_frame = placement_.in_map_frame || plan_.scans.front().in_map_frame;
    Json description{{"layout", plan_.name},
                     {"scans", scans_->sequence.size()},
                     {"sensors", std::max<std::size_t>(plan_.sensors.size(), 1)},
                     {"points", points.sequence.point_count()},
                     {"finite_points", points.finite_points},
                     {"min", corner(points.stored_bounds.min())},
                     {"max", corner(points.stored_bounds.max())},
                     {"fields", points.field_names()},
                     {"has_poses", has_poses()},
                     {"has_boxes", has_boxes()},
                     {"has_labels", has_truth()},
                     {"has_map", map_ != nullptr},
                     {"has_model", plan_.model != nullptr},
                     {"in_map_frame", in_map_frame},
                     {"simulated", plan_.simulated},
                     {"warnings", plan_.warnings}};
    if (const std::string& crs = points.sources.front().facts.crs; !crs.empty()) description["crs"] = crs_name(crs);
    description.update(describe_recognition(plan_, in_map_frame, has_poses()));
    if (!plan_.sensor_profile.is_null()) description["sensor_profile"] = plan_.sensor_profile;
    return description;
  }

 private:
  [[nodiscard]] FileSequence& judged() const { return map_ ? *map_ : *scans_; }

  ScenePlan plan_;
  Placement placement_;
  std::unique_ptr<FileSequence> scans_;
  std::unique_ptr<FileSequence> map_;  // null unless a separate map was given
  TruthSource truth_;                  // null if there is none
};

CloudSource source_for(const std::string& path, std::size_t index, std::string_view format) {
  return {.path = path, .format = &format_to_read(path, format), .index = index};
}

/// Reads every scan or, for a shard, only its own and the sample that shows how all are placed, if that is enough.
Task<> load_scans(std::span<LoadedCloud> clouds, const FileSizes& sizes, const OpenOptions& options, ThreadPool& pool) {
  if (options.shard) {
    std::vector<std::size_t> own;
    for (std::size_t i = 0; i < clouds.size(); ++i) {
      if (options.shard->contains(clouds[i].source.index)) own.push_back(i);
    }
    if (own.empty()) {
      throw InputError(std::format("There is no frame {}: the input has {}.", options.shard->begin,
                                   counted(clouds.back().source.index + 1, "frame")));
    }
    co_await load_clouds(clouds, std::move(own), sizes, options, "Reading scans", pool);
    co_await load_clouds(clouds, placement_sample(clouds.size()), sizes, options, "Reading scans", pool);
    if (can_place_unread(clouds)) co_return;
  }
  co_await load_clouds(clouds, IndexRange{.end = clouds.size()}.indices(), sizes, options, "Reading scans", pool);
}

/// Says each thing once, however many files it is true of.
void gather_warnings(const std::vector<LoadedCloud>& clouds, std::vector<std::string>& warnings) {
  std::map<std::string, std::vector<std::string_view>> files;
  for (const LoadedCloud& cloud : clouds) {
    for (const std::string& warning : cloud.warnings) files[warning].push_back(cloud.source.path);
    if (cloud.scan.info.is_read && cloud.scan.info.point_count == 0)
      files["has no points."].push_back(cloud.source.path);
  }
  for (const auto& [warning, paths] : files) warnings.push_back(said_of_files(paths, warning));
}

/// Some tools give every cloud the same name, in a folder of its own.
void name_by_folder(std::vector<LoadedCloud>& clouds) {
  const auto is_alike = [&](const LoadedCloud& cloud) { return cloud.scan.info.name == clouds.front().scan.info.name; };
  if (clouds.size() < 2 || !std::ranges::all_of(clouds, is_alike)) return;
  for (LoadedCloud& cloud : clouds)
    cloud.scan.info.name = path_in(name_of(folder_of(cloud.source.path)), cloud.scan.info.name);
}

void check_scan(const ScenePlan& plan, const PlannedScan& scan, const ScanInfo& info, const FileSizes& sizes) {
  if (!info.is_read) return;
  if (!plan.manifest.empty() && (info.point_count == 0 || info.finite_count < info.point_count)) {
    throw InputError(std::format("{}: frame {}: {} {}.", plan.manifest, scan.index, scan.path,
                                 info.point_count == 0 ? "has no points" : "has points that are not finite"));
  }
  if (scan.labels.empty()) return;
  if (!sizes.contains(scan.labels))
    throw InputError(std::format("{} is missing, though other scans have labels.", scan.labels));
  blaming(scan.labels, [&] { check_label_count(sizes.at(scan.labels), info.point_count); });
}

}  // namespace

Task<std::unique_ptr<Scene>> open_scene(std::vector<FileEntry> files, OpenOptions options, ThreadPool& pool) {
  FileSizes sizes;
  for (const FileEntry& file : files) sizes[file.path] = file.size;
  if (const Json other = co_await describe_side_files(files, options); !other.is_null())
    throw InputError(other.at("missing").get<std::string>());
  ScenePlan plan = co_await plan_scene(std::move(files), options);
  std::vector<LoadedCloud> clouds;
  const std::string scan_format = plan.manifest.empty() ? options.cloud_format : "";
  for (const PlannedScan& scan : plan.scans) {
    CloudSource source = source_for(scan.path, scan.index, scan_format);
    if (scan.format != nullptr) source.format = scan.format;
    if (!plan.sensors.empty()) source.sensor = plan.sensors[static_cast<std::size_t>(scan.sensor)];
    clouds.push_back(unread_cloud(std::move(source)));
  }

  std::unique_ptr<FileSequence> map;
  if (!options.map.empty()) {
    // The map is one cloud that every step needs, so it stays in memory whatever the budget.
    const OpenOptions unbudgeted{.cache_bytes = SIZE_MAX, .max_points = options.max_points};
    std::vector cloud{unread_cloud(source_for(options.map, 0, options.cloud_format))};
    co_await load_clouds(cloud, {0}, sizes, unbudgeted, "Reading the map", pool);
    gather_warnings(cloud, plan.warnings);
    place_cloud(cloud.front(), Pose::Identity(), true);
    map = std::make_unique<FileSequence>(std::move(cloud), unbudgeted, pool);
  }

  co_await load_scans(clouds, sizes, options, pool);
  for (std::size_t i = 0; i < clouds.size(); ++i) check_scan(plan, plan.scans[i], clouds[i].scan.info, sizes);
  gather_warnings(clouds, plan.warnings);
  const Placement placement = place_clouds(plan, clouds, map != nullptr);
  name_by_folder(clouds);
  auto scans = std::make_unique<FileSequence>(std::move(clouds), options, pool);
  TruthSource truth;
  if (!map) truth = co_await find_truth(plan, options.truth, scans->sequence, placement.has_poses, pool);
  co_await report_progress("Reading scans", 1, 1);
  co_return std::make_unique<FileScene>(std::move(plan), placement, std::move(scans), std::move(map), std::move(truth));
}

}  // namespace stillmap

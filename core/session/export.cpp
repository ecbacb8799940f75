#include "core/session/export.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/job.h"
#include "core/formats/clouds/npy.h"
#include "core/formats/clouds/record_copier.h"
#include "core/formats/labels.h"
#include "core/formats/messages.h"
#include "core/formats/paths.h"
#include "core/formats/poses/pose_line.h"
#include "core/session/poses/pose_export.h"
#include "core/session/writing/voxel_thinner.h"

namespace stillmap {
namespace {

std::span<const CloudSource> sources_to_copy(const Scene& scene) {
  if (scene.sources().empty()) throw UsageError("The scene has no files to copy records from.");
  return scene.sources();
}

/// Each scan's stem or, where stems collide or are absent, its index. A rig's sensors get a folder each.
std::vector<std::string> output_stems(std::span<const CloudSource> sources) {
  std::vector<std::string> stems;
  std::set<std::string> distinct;
  for (const CloudSource& source : sources) {
    stems.push_back(path_in(source.sensor, stem_of(source.path)));
    if (!stem_of(source.path).empty()) distinct.insert(lower_case(stems.back()));
  }
  if (distinct.size() == stems.size()) return stems;
  for (std::size_t i = 0; i < stems.size(); ++i)
    stems[i] = path_in(sources[i].sensor, std::format("{:06}", sources[i].index));
  return stems;
}

/// The scan's own extension, unless that format cannot be written or would change a field.
std::string extension_for(const CloudSource& source) {
  if (source.facts.las) return ".las";
  const CloudFormat* format = format_of(source.path);
  const CloudOutline cloud{.schema = plain_schema(source.schema)};
  const bool is_fit = format != nullptr && format->is_writable() && !format->writing.is_las &&
                      format->writing.storable(cloud) == cloud.schema;
  return is_fit ? extension_of(source.path) : ".pcd";
}

}  // namespace

void check_voxel_size(double size) {
  if (size != 0 && !(size >= VoxelThinner::kSmallest && size < kStrayReach))
    throw UsageError(std::format("The voxel size must be at least {:f} m, or 0 for no thinning, not {}.",
                                 VoxelThinner::kSmallest, size));
}

void Export::note_losses(std::span<const CloudPlan> plans) {
  std::size_t unheld = 0;
  for (const CloudPlan& plan : plans) unheld += plan.unheld_points;
  const std::string points_lost = std::format(
      "cannot hold points that are not finite or absurdly far, and leaves them out; the input has {}.", unheld);
  std::map<std::string, std::vector<std::string_view>> files;
  for (const CloudPlan& plan : plans) {
    for (const std::string& loss : plan.losses) files[loss].push_back(plan.path);
    if (plan.unheld_points > 0) files[points_lost].push_back(plan.path);
  }
  for (const auto& [loss, paths] : files) warnings_.push_back(said_of_files(paths, loss));
}

CloudExport::CloudExport(Scene& scene, std::string path, Label wanted, ThreadPool& pool, std::string_view format,
                         double voxel)
    : wanted_(wanted) {
  check_voxel_size(voxel);
  // One scan keeps its viewpoint, and a map has none.
  const auto& infos = scene.map().infos();
  const Pose viewpoint = infos.size() == 1 ? infos[0].pose * infos[0].sensor_pose : Pose::Identity();
  CloudPlan plan(path, format_to_write(path, format), sources_to_copy(scene), OutputFrame::kMap, viewpoint);
  note_losses({&plan, 1});
  writer_.emplace(std::move(plan), voxel, pool);
  paths_ = {std::move(path)};
}

Task<> CloudExport::add(std::size_t scan, std::span<const Label> labels) {
  writer_->choose(scan, labels, wanted_);
  co_return;
}

Task<> CloudExport::finish() {
  points_written_ = co_await writer_->write(std::format("Writing {}", name_of(paths_.front())));
}

ScanExport::ScanExport(Scene& scene, std::string_view folder, Label wanted, std::string_view extension, double voxel)
    : wanted_(wanted), voxel_(voxel) {
  check_voxel_size(voxel);
  if (!extension.empty()) format_to_write(std::format(".{}", extension));
  const auto sources = sources_to_copy(scene);
  const auto stems = output_stems(sources);
  for (std::size_t i = 0; i < stems.size(); ++i) {
    const std::string ending =
        extension.empty() ? extension_for(sources[i]) : extension_of(std::format(".{}", extension));
    const std::string& path = paths_.emplace_back(path_in(folder, stems[i] + ending));
    plans_.emplace_back(path, format_to_write(path), sources.subspan(i, 1), OutputFrame::kAsStored,
                        sources[i].facts.viewpoint.value_or(Pose::Identity()));
  }
  note_losses(plans_);
}

Task<> ScanExport::add(std::size_t scan, std::span<const Label> labels) {
  ThreadPool alone(1);
  CloudWriter writer(plans_.at(scan), voxel_, alone);
  writer.choose(0, labels, wanted_);
  points_written_ += co_await writer.write("");
}

SequenceExport::SequenceExport(Scene& scene, std::string_view folder, Label wanted, std::string_view extension,
                               double voxel)
    : ScanExport(scene, folder, wanted, extension, voxel) {
  const auto sources = scene.sources();
  // A rig's sensors have folders of their own, and a lone cloud needs no pose.
  if (!sources.front().sensor.empty() || sources.size() == 1) return;
  std::string poses;
  std::string times;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const ScanInfo& info = scene.map().infos()[i];
    poses += pose_line(info.pose * info.sensor_pose);
    times += std::format("{}\n", std::round(info.stamp * 1e6) / 1e6);  // all that a double keeps of a date
  }
  // Beside scans that their VIEWPOINT shows to be in the map frame, a pose file could move them a second time.
  const bool is_placed = std::ranges::any_of(sources, [](const CloudSource& source) {
    return source.placement.matrix().isIdentity(0) &&
           !source.facts.viewpoint.value_or(source.placement).matrix().isIdentity(0);
  });
  if (scene.has_poses() && !is_placed) tables_.emplace_back(path_in(folder, "poses.txt"), poses);
  tables_.emplace_back(path_in(folder, "times.txt"), times);
  for (const auto& [path, content] : tables_) paths_.push_back(path);
}

Task<> SequenceExport::finish() {
  for (const auto& [path, content] : tables_) co_await append_to_file(path, to_bytes(content));
}

LabelExport::LabelExport(Scene& scene, std::string_view folder) {
  for (const std::string& stem : output_stems(scene.sources())) paths_.push_back(path_in(folder, stem + ".label"));
}

Task<> LabelExport::add(std::size_t scan, std::span<const Label> labels) {
  return append_to_file(paths_.at(scan), encode_labels(labels));
}

MaskExport::MaskExport(Scene& scene, std::string path) : points_(scene.map().point_count()) {
  if (extension_of(path) != ".npy") throw UsageError(std::format("{}: a mask's name must end in .npy.", path));
  paths_ = {std::move(path)};
}

Task<> MaskExport::add(std::size_t scan, std::span<const Label> labels) {
  if (scan == 0) co_await append_to_file(paths_.front(), to_bytes(npy_mask_header(points_)));
  Bytes mask(labels.size());
  std::ranges::transform(labels, mask.begin(), [](Label label) { return label == Label::kKept; });
  co_await append_to_file(paths_.front(), std::move(mask));
}

std::unique_ptr<Export> make_export(Scene& scene, const ExportRequest& request, ThreadPool& pool) {
  const auto& [content, wanted, extension, voxel] = request;
  if (content == "labels") return std::make_unique<LabelExport>(scene, "");
  if (content == "scans") return std::make_unique<ScanExport>(scene, "", wanted, extension, voxel);
  if (content == "poses") return std::make_unique<PoseExport>(scene, extension == "tum" ? "poses.tum" : "poses.txt");
  if (content != "map")
    throw UsageError(std::format("An export holds the map, scans, labels or poses, not {}.", excerpt(content)));
  const std::string path =
      std::format("{}.{}", wanted == Label::kKept ? "kept" : "removed", extension.empty() ? "pcd" : extension);
  return std::make_unique<CloudExport>(scene, path, wanted, pool, "", voxel);
}

}  // namespace stillmap

#include "stillmap/stillmap.h"

#include "core/base/job.h"
#include "core/cloud/assumed_period.h"
#include "core/formats/messages.h"
#include "core/formats/text.h"
#include "core/session/memory_scene.h"
#include "core/session/poses/posed_scene.h"
#include "core/session/runner.h"
#include "core/stream/stream_filter.h"

namespace stillmap {
namespace {

std::size_t thread_count(const FilterOptions& options) {
  if (options.threads > kMostThreads) throw UsageError(std::format("There can be at most {} threads.", kMostThreads));
  return options.threads > 0 ? options.threads : core_count();
}

StreamOptions convert(const FilterOptions& options) {
  StreamOptions converted{.request = {.method = options.method,
                                      .presets = options.presets,
                                      .values = {options.values.begin(), options.values.end()}}};
  if (!options.poses.empty()) converted.poses = parse_stream_poses(options.poses);
  if (!options.model.empty())
    converted.model = std::make_shared<ModelFile>("The model", Bytes(options.model.begin(), options.model.end()));
  return converted;
}

StreamScan convert(const ScanView& view) {
  if (view.stride < 3 || (view.xyz == nullptr && view.count > 0))
    throw InputError("The scan needs a pointer to its points, and a stride of at least 3 floats.");
  if (!std::isfinite(view.stamp.value_or(0))) throw InputError("The scan's stamp is not finite.");
  StreamScan scan{.points = Points(view.count), .stamp = view.stamp};
  for (std::size_t i = 0; i < view.count; ++i)
    scan.points.set(i, Eigen::Vector3f(view.xyz + i * view.stride).cast<double>());
  if (view.pose) {
    scan.pose = Pose::Identity();
    scan.pose->affine() = Eigen::Matrix<double, 3, 4, Eigen::RowMajor>(view.pose->data());
    check_rigid(*scan.pose, "pose");
  }
  if (!view.boxes) return scan;
  scan.boxes.emplace();
  for (const Cuboid& box : *view.boxes)
    scan.boxes->push_back({.center = Vector3(box.center.data()), .size = Vector3(box.size.data()), .yaw = box.yaw});
  return scan;
}

MovingMask mask_of(std::span<const Label> labels) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(labels.data());
  return {bytes, bytes + labels.size()};
}

std::unique_ptr<Scene> scene_of(const std::vector<ScanView>& views, const StreamOptions& options) {
  if (views.empty()) throw InputError("There are no scans.");
  const bool has_poses = views.front().pose.has_value();
  if (!has_poses && (options.poses == StreamPoses::kGiven || options.poses == StreamPoses::kRefined))
    throw InputError("The scans have no poses.");
  std::vector<Scan> scans;
  for (const ScanView& view : views) {
    const std::string name = std::format("scan {}", scans.size());
    if (view.pose.has_value() != has_poses)
      throw InputError(std::format("Every scan needs a pose, or none: {} differs from the first.", name));
    StreamScan scan = blaming(name, [&] { return convert(view); });
    scans.push_back({.info = {.name = name,
                              .pose = scan.pose.value_or(Pose::Identity()),
                              .stamp = scan.stamp.value_or(kAssumedPeriod * static_cast<double>(scans.size())),
                              .boxes = scan.boxes.value_or(std::vector<Box>())},
                     .points = std::move(scan.points)});
  }
  auto scene = std::make_unique<MemoryScene>(std::move(scans));
  scene->set_has_poses(has_poses || options.poses == StreamPoses::kFixed);
  scene->set_model(options.model);
  return scene;
}

Task<> add_mask(std::vector<MovingMask>& masks, std::span<const Label> labels) {
  masks.push_back(mask_of(labels));
  co_return;
}

Task<> clean_into(Cleaned& cleaned, const std::vector<ScanView>& views, StreamOptions options, ThreadPool& pool) {
  OpenOptions open;
  if (options.poses == StreamPoses::kFixed) open.poses = "fixed";
  if (options.poses == StreamPoses::kEstimated) open.poses = "estimate";
  if (options.poses == StreamPoses::kGiven) open.pose_options = {.reading = "as-given", .refine = Refine::kNever};
  const auto scene = co_await settle_poses(scene_of(views, options), open, pool);
  Runner runner(*scene, pool, 0);
  const LabelSink sink = [&](std::size_t, std::span<const Label> labels) { return add_mask(cleaned.moving, labels); };
  cleaned.summary = (co_await runner.run(options.request, sink)).dump();
}

}  // namespace

Cleaned clean(const std::vector<ScanView>& scans, const FilterOptions& options) {
  ThreadPool pool(thread_count(options));
  Cleaned cleaned;
  for (Job job(clean_into(cleaned, scans, convert(options), pool)); job.step();) {
  }
  return cleaned;
}

struct Filter::State {
  explicit State(const FilterOptions& options) : pool(thread_count(options)), stream(convert(options), pool) {}

  ThreadPool pool;
  StreamFilter stream;
};

Filter::Filter(const FilterOptions& options) : state_(std::make_unique<State>(options)) {}
Filter::Filter(Filter&&) noexcept = default;
Filter& Filter::operator=(Filter&&) noexcept = default;
Filter::~Filter() = default;

Filtered Filter::push(const ScanView& scan) {
  const StreamResult result = state_->stream.push(convert(scan));
  return {.moving = mask_of(result.labels),
          .moving_count = result.removed,
          .passed = std::string(result.outcome == Outcome::kFiltered ? "" : outcome_name(result.outcome))};
}

void Filter::prepare() { state_->stream.prepare(); }
void Filter::restart() { state_->stream.restart(); }
std::string Filter::summary() const { return state_->stream.summary().dump(); }

}  // namespace stillmap

#include "core/session/opening/scene_truth.h"

#include <algorithm>

#include "core/base/job.h"
#include "core/formats/labels.h"
#include "core/formats/messages.h"
#include "core/score/box_truth.h"
#include "core/score/cloud_truth.h"

namespace stillmap {
namespace {

Task<Buffer<Truth>> truth_in_labels(std::string path, std::size_t points, Truth unlabelled) {
  const Bytes file = co_await read_file(path);
  co_return blaming(path, [&] { return read_labels(file, points, unlabelled); });
}

TruthSource from_labels(const ScenePlan& plan, const Sequence& scans) {
  Paths paths;
  for (const PlannedScan& scan : plan.scans) paths.push_back(scan.labels);
  return [paths, &scans, unlabelled = plan.scores_unlabelled ? Truth::kStatic : Truth::kUnscored](std::size_t scan) {
    return truth_in_labels(paths.at(scan), scans.infos()[scan].point_count, unlabelled);
  };
}

template <class Judge>
Task<Buffer<Truth>> truth_of_points(std::shared_ptr<Judge> judge, Sequence& scans, std::size_t index,
                                    ThreadPool& pool) {
  const ScanPtr scan = co_await scans.fetch(index);
  co_return judge->judge(*scan, index, pool);
}

template <class Judge>
TruthSource from_points(std::shared_ptr<Judge> judge, Sequence& scans, ThreadPool& pool) {
  return
      [judge = std::move(judge), &scans, &pool](std::size_t scan) { return truth_of_points(judge, scans, scan, pool); };
}

/// Null, with a warning, unless the cloud is made of the scans' points.
Task<TruthSource> from_cloud(ScenePlan& plan, Sequence& scans, ThreadPool& pool) {
  const std::string& path = plan.truth_cloud;
  Bytes file = co_await read_file(path);
  const ScanPtr sample = co_await scans.fetch(0);
  try {
    auto truth = std::make_shared<CloudTruth>(format_to_read(path).read(std::move(file)), *sample);
    co_return from_points(std::move(truth), scans, pool);
  } catch (const InputError& error) {
    plan.warnings.push_back(std::format("Ignored {}: {}", path, error.what()));
    co_return nullptr;
  }
}

TruthSource from_boxes(const ScenePlan& plan, Sequence& scans, ThreadPool& pool) {
  std::vector<bool> annotated;
  annotated.reserve(plan.scans.size());
  for (const PlannedScan& scan : plan.scans) annotated.push_back(scan.is_annotated);
  return from_points(
      std::make_shared<BoxTruth>(scans.infos(), std::move(annotated), plan.truth_margin, plan.boxes_are_level), scans,
      pool);
}

bool has_tracks(const ScenePlan& plan) {
  const auto is_tracked = [](const PlannedScan& scan) {
    return std::ranges::any_of(scan.boxes, [](const Box& box) { return !box.track.empty(); });
  };
  return std::ranges::count_if(plan.scans, is_tracked) > 1;
}

}  // namespace

Task<TruthSource> find_truth(ScenePlan& plan, std::string wanted, Sequence& scans, bool has_poses, ThreadPool& pool) {
  if (wanted == "none") co_return nullptr;
  TruthSource truth;
  const auto tries = [&](const char* kind) {
    if (truth || (!wanted.empty() && wanted != kind)) return false;
    plan.truth = kind;
    return true;
  };
  if (!plan.scans.front().labels.empty() && tries("labels")) truth = from_labels(plan, scans);
  if (!plan.truth_cloud.empty() && tries("gt-cloud")) truth = co_await from_cloud(plan, scans, pool);
  if (has_poses && has_tracks(plan) && tries("boxes")) truth = from_boxes(plan, scans, pool);
  if (truth) co_return truth;
  plan.truth.clear();
  if (wanted.empty()) co_return nullptr;
  throw InputError(std::format("{}: there is no ground truth of the kind {}{}.", plan.scans.front().path, wanted,
                               wanted == "boxes" ? ", which needs poses, and boxes with tracks" : ""));
}

}  // namespace stillmap

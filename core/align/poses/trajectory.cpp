#include "core/align/poses/trajectory.h"

#include "core/align/poses/revisits.h"
#include "core/base/job.h"
#include "core/cloud/frames.h"
#include "core/formats/messages.h"

namespace stillmap {
namespace {

/// Where tracking starts, so that it has built a map by this scan.
std::size_t run_up_to(std::size_t scan, const Sequence& scans) {
  constexpr std::size_t kRunUp = 32;
  return back_to_first_sensor(scans.infos(), scan - std::min(scan, kRunUp));
}

/// Several scans in a row, or a good share of them, fit nowhere.
bool has_lost_track(const Trajectory& path, std::size_t scans) {
  const auto& lost = path.lost;
  constexpr std::size_t kRun = Odometry::kPatience;
  return 10 * lost.size() > scans || (lost.size() >= kRun && lost.back() - lost[lost.size() - kRun] < 3 * kRun);
}

/// Tracks the scans of `range` afresh, and appends those that `path` lacks. They join on at its last scan.
Task<> extend_path(Trajectory& path, Sequence& scans, IndexRange range, Tracking tracking, ThreadPool& pool) {
  PoseTracker tracker(tracking, pool);
  std::optional<Pose> joint;
  for (const IndexRange batch : split_range(range.size(), std::max<std::size_t>(8, pool.size()))) {
    const IndexRange indices{.begin = range.begin + batch.begin, .end = range.begin + batch.end};
    const auto fetched = co_await scans.fetch(indices);
    std::vector<Sketch> sketches(fetched.size());
    pool.for_each(fetched.size(),
                  [&](std::size_t i) { sketches[i] = sketch_of(*fetched[i], Odometry::kSketchPoints); });
    for (std::size_t i = 0, index = indices.begin; i < fetched.size(); ++i, ++index) {
      const auto [pose, hold] = tracker.push(fetched[i]->info, sketches[i]);
      if (index < path.scans.size()) {
        joint = path.scans[index].pose * pose.inverse();
        continue;
      }
      path.scans.push_back(fetched[i]->info);
      path.scans.back().pose = joint ? *joint * pose : pose;
      if (hold == Hold::kSliding) path.sliding.push_back(index);
      if (hold == Hold::kLost && !sketches[i].is_blank()) path.lost.push_back(index);
      path.is_abandoned = tracking == Tracking::kEstimate && has_lost_track(path, scans.size());
      if (path.is_abandoned) co_return;
    }
    co_await report_progress(tracking == Tracking::kEstimate ? "Estimating poses" : "Refining poses", path.scans.size(),
                             scans.size());
  }
  path.is_changed = tracker.corrects();
}

}  // namespace

Task<Trajectory> track_poses(Sequence& scans, Tracking tracking, ThreadPool& pool) {
  Trajectory path;
  co_await extend_path(path, scans, {.end = scans.size()}, tracking, pool);
  co_return path;
}

Task<Trajectory> refine_poses(Sequence& scans, ThreadPool& pool) {
  constexpr std::size_t kStretch = 256;
  Trajectory path;
  for (IndexRange stretch : split_range(scans.size(), kStretch)) {
    stretch.begin = run_up_to(stretch.begin, scans);
    co_await extend_path(path, scans, stretch, Tracking::kRefine, pool);
  }
  co_await respect_revisits(scans, path.scans, pool);
  co_return path;
}

Task<Trajectory> refine_along(std::vector<Link> links, Sequence& scans, ThreadPool& pool) {
  std::ranges::sort(links, {}, &Link::from);
  std::vector<IndexRange> stretches;
  for (const Link& link : links) {
    const std::size_t begin = run_up_to(link.from, scans);
    if (stretches.empty() || stretches.back().end <= begin) stretches.push_back({.begin = begin});
    stretches.back().end = std::max(stretches.back().end, link.to + 1);
  }
  Trajectory path{.scans = scans.infos(), .is_changed = true};
  for (const IndexRange stretch : stretches) {
    co_await scans.measure(stretch.indices());
    Sequence excerpt = scans.excerpt(stretch.indices());
    const Trajectory refined = co_await refine_poses(excerpt, pool);
    for (std::size_t i = 0; i < stretch.size(); ++i) path.scans[stretch.begin + i].pose = refined.scans[i].pose;
  }
  co_return path;
}

}  // namespace stillmap

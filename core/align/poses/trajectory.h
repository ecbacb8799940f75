#pragma once

#include "core/align/poses/pairs.h"
#include "core/align/poses/tracker.h"
#include "core/cloud/sequence.h"

namespace stillmap {

/// New poses for a sequence.
struct Trajectory {
  std::vector<ScanInfo> scans;
  std::vector<std::size_t> lost, sliding;  // indices of scans
  bool is_changed = false;
  bool is_abandoned = false;  // an estimate that lost track for good, and whose poses mean nothing
};

/// Pushes the scans through one PoseTracker, so that each pose rests on earlier scans only.
Task<Trajectory> track_poses(Sequence& scans, Tracking tracking, ThreadPool& pool);

/// Refines the whole of a recording. The motion from one scan to the next rests on fewer than 300 scans round it. Where
/// the path comes back to a place and the given poses meet better there, it keeps to their course and only smooths it.
Task<Trajectory> refine_poses(Sequence& scans, ThreadPool& pool);

/// Refines only the stretches that these links span, so only the motion along them means anything. It lists no scans
/// as lost or sliding.
Task<Trajectory> refine_along(std::vector<Link> links, Sequence& scans, ThreadPool& pool);

}  // namespace stillmap

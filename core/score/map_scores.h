#pragma once

#include <functional>
#include <span>

#include "core/base/thread_pool.h"
#include "core/cloud/sequence.h"
#include "core/score/metrics.h"

namespace stillmap {

/// DynamicMap_Benchmark's scores. They judge the cleaned cloud and not the labels: a point counts as kept if any
/// surviving point lies within kRadius of it.
struct MapScores {
  static constexpr double kRadius = 0.05;

  Confusion counts;  // with "kept" in that sense

  // In percent: static accuracy, dynamic accuracy, and their geometric and harmonic means.
  [[nodiscard]] double sa() const { return 100 * counts.static_kept(); }
  [[nodiscard]] double da() const { return 100 * counts.recall(); }
  [[nodiscard]] double aa() const;
  [[nodiscard]] double ha() const;

  /// The four scores, under their names here.
  [[nodiscard]] Json to_json() const;
};

using TruthSource = std::function<Task<Buffer<Truth>>(std::size_t scan)>;

/// `labels` holds all of the map's scans, end to end. Reads the map twice, and holds only its removed points.
Task<MapScores> score_map(Sequence& map, std::span<const Label> labels, TruthSource truth_of, ThreadPool& pool);

}  // namespace stillmap

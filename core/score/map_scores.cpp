#include "core/score/map_scores.h"

#include <cmath>

#include "core/base/job.h"
#include "core/score/candidate_grid.h"

namespace stillmap {
namespace {

constexpr std::size_t kPointsPerStep = 1U << 20U;
constexpr std::size_t kPointsPerChunk = 1U << 12U;

/// Also adds every point to `counts`, as it is labelled.
Task<CandidateGrid> gather_removed(Sequence& map, std::span<const Label> all_labels, const TruthSource& truth_of,
                                   Confusion& counts) {
  std::vector<CandidateGrid::Candidate> removed;
  removed.reserve(static_cast<std::size_t>(std::ranges::count(all_labels, Label::kRemoved)));
  for (std::size_t index = 0; index < map.size(); ++index) {
    co_await report_progress("Scoring the map", index, 2 * map.size());
    const ScanPtr scan = co_await map.fetch(index);
    const Buffer<Truth> truth = co_await truth_of(index);
    const auto labels = map.of_scan(all_labels, index);
    counts.add(labels, truth);
    for (std::size_t i = 0; i < labels.size(); ++i) {
      if (labels[i] == Label::kRemoved && truth[i] != Truth::kUnscored)
        removed.push_back({scan->map_point(i), truth[i]});
    }
  }
  co_return CandidateGrid(removed, MapScores::kRadius);
}

void cover_with_survivors(CandidateGrid& grid, const Scan& scan, std::span<const Label> labels, ThreadPool& pool) {
  const std::vector<IndexRange> chunks = split_range(labels.size(), kPointsPerChunk);
  pool.for_each(chunks.size(), [&](std::size_t chunk) {
    for (std::size_t i = chunks[chunk].begin; i < chunks[chunk].end; ++i) {
      if (labels[i] == Label::kKept) grid.cover(scan.map_point(i));
    }
  });
}

}  // namespace

double MapScores::aa() const { return std::sqrt(sa() * da()); }
double MapScores::ha() const { return sa() + da() == 0 ? 0 : 2 * sa() * da() / (sa() + da()); }
Json MapScores::to_json() const { return {{"sa", sa()}, {"da", da()}, {"aa", aa()}, {"ha", ha()}}; }

Task<MapScores> score_map(Sequence& map, std::span<const Label> labels, TruthSource truth_of, ThreadPool& pool) {
  Confusion counts;
  CandidateGrid grid = co_await gather_removed(map, labels, truth_of, counts);
  for (const IndexRange batch : map.batches(kPointsPerStep)) {
    co_await report_progress("Scoring the map", map.size() + batch.begin, 2 * map.size());
    std::size_t index = batch.begin;
    for (const ScanPtr& scan : co_await map.fetch(batch)) {
      cover_with_survivors(grid, *scan, map.of_scan(labels, index++), pool);
    }
    grid.tidy();
  }

  const std::uint64_t moving_gone = grid.remaining(Truth::kMoving), static_gone = grid.remaining(Truth::kStatic);
  co_return MapScores{{.true_positives = moving_gone,
                       .false_positives = static_gone,
                       .true_negatives = counts.true_negatives + counts.false_positives - static_gone,
                       .false_negatives = counts.false_negatives + counts.true_positives - moving_gone}};
}

}  // namespace stillmap

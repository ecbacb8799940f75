#include "core/methods/scan_ratio/ratio_round.h"

#include <numeric>

#include "core/base/steps.h"

namespace stillmap {
namespace {

constexpr std::size_t kChunkBlocks = 16;
constexpr std::size_t kChunkPoints = kChunkBlocks * kBlock;
constexpr std::size_t kBinningsPerStep = 10'000'000;  // for each thread

// A bin's state. The low bit is the observation.
constexpr std::uint8_t kObserved = 1, kFlagged = 3;

}  // namespace

Task<> RatioRound::vote(std::vector<ScanPtr> views, std::vector<ScanPtr> map, std::vector<Evidence*> evidence) {
  map_ = std::move(map);
  chunks_ = split_into_chunks(map_, kChunkBlocks);
  votes_.clear();
  observations_.clear();
  for (Evidence* of_scan : evidence) {
    votes_.push_back((*of_scan)[kRatioVotes]);
    observations_.push_back((*of_scan)[kRatioObservations]);
  }
  views_.resize(views.size());
  for (std::size_t v = 0; v < views.size(); ++v) {
    views_[v].origin = views[v]->info.origin();
    views_[v].map_heights.assign(pool_.size(), BinHeights(config_.grid));
    views_[v].runs.resize(chunks_.size());
    for (std::vector<Run>& of_chunk : views_[v].runs) of_chunk.clear();
  }
  bins_.clear();
  bins_.resize(first_bin(chunks_.size(), 0));

  const std::size_t per_step = kBinningsPerStep / (kChunkPoints * views.size());
  co_await for_each_in_steps(pool_, chunks_.size(), per_step,
                             [&](std::size_t chunk, std::size_t thread) { bin_chunk(chunk, thread); });
  pool_.for_each(views.size(), [&](std::size_t v) { flag_bins(*views[v], views_[v]); });
  co_await for_each_in_steps(pool_, chunks_.size(), per_step,
                             [&](std::size_t chunk, std::size_t) { observe_chunk(chunk); });

  pool_.for_each(views.size(), [&](std::size_t v) { sort_runs(views_[v]); });
  std::vector<Buffer<Vector3>> points(pool_.size());
  for (const View& view : views_) {  // in turn, as bins of one view share no point
    std::vector<std::span<const Run>> flagged;
    for (std::size_t bin = 0, begin = 0; bin < config_.grid.size(); begin = view.ends[bin++]) {
      if (view.ends[bin] > begin) flagged.emplace_back(&view.sorted[begin], view.ends[bin] - begin);
    }
    pool_.for_each(flagged.size(), [&](std::size_t i, std::size_t thread) { vote_in_bin(flagged[i], points[thread]); });
    co_await end_step();
  }
  map_.clear();
}

std::size_t RatioRound::first_bin(std::size_t chunk, std::size_t view) const {
  return ((chunk * views_.size()) + view) * kChunkPoints;
}

void RatioRound::bin_chunk(std::size_t chunk, std::size_t thread) {
  const auto [scan, blocks] = chunks_[chunk];
  Buffer<PointBlock> points(blocks.size());
  for (std::size_t b = 0; b < blocks.size(); ++b) points[b].load(*map_[scan], blocks.begin + b, map_limits_);
  Bearings bearings;
  Cells bins;
  for (std::size_t v = 0; v < views_.size(); ++v) {
    std::uint16_t* out = &bins_[first_bin(chunk, v)];
    for (const PointBlock& block : points) {
      if (config_.grid.reaches(block.bounds, views_[v].origin)) {
        config_.grid.find(block, views_[v].origin, bearings, bins);
        views_[v].map_heights[thread].add(bins, bearings.vertical);
        out = std::ranges::transform(bins.index, out, [](std::uint32_t bin) {
                return static_cast<std::uint16_t>(bin);
              }).out;
      } else {
        out = std::fill_n(out, kBlock, config_.grid.size());
      }
    }
  }
}

void RatioRound::flag_bins(const Scan& scan, View& view) const {
  BinHeights& map = view.map_heights.front();
  for (const BinHeights& of_thread : std::span(view.map_heights).subspan(1)) map.add(of_thread);

  BinHeights own(config_.grid);
  PointBlock block;
  Bearings bearings;
  Cells bins;
  for (std::size_t b = 0; b < scan.points.block_count(); ++b) {
    block.load(scan, b, config_.limits);
    config_.grid.find(block, view.origin, bearings, bins);
    own.add(bins, bearings.vertical);
  }
  view.states.assign(config_.grid.size() + 1, 0);
  for (std::uint32_t bin = 0; bin < config_.grid.size(); ++bin) {
    if (own.is_empty(bin) || map.is_empty(bin)) continue;
    view.states[bin] = config_.is_flagged(own.span(bin), map.span(bin)) ? kFlagged : kObserved;
  }
}

void RatioRound::observe_chunk(std::size_t chunk) {
  const auto [scan, blocks] = chunks_[chunk];
  const std::size_t first = blocks.begin * kBlock, count = blocks.size() * kBlock;
  Count* const observations = observations_[scan] + first;
  std::array<std::uint8_t, kChunkPoints> states;
  for (std::size_t v = 0; v < views_.size(); ++v) {
    const std::uint16_t* const bins = &bins_[first_bin(chunk, v)];
    const std::uint8_t* const by_bin = views_[v].states.data();
    for (std::size_t i = 0; i < count; ++i) states[i] = by_bin[bins[i]];
    for (std::size_t i = 0; i < count; ++i) observations[i] += states[i] & kObserved;

    const std::string_view text = as_text({states.data(), count});
    for (std::size_t begin = text.find(kFlagged), end = 0; begin < count; begin = text.find(kFlagged, end)) {
      for (end = begin + 1; end < count && bins[end] == bins[begin];) ++end;
      views_[v].runs[chunk].push_back({.bin = bins[begin],
                                       .scan = static_cast<std::uint32_t>(scan),
                                       .first = static_cast<std::uint32_t>(first + begin),
                                       .count = static_cast<std::uint32_t>(end - begin)});
    }
  }
}

/// A counting sort, which keeps each bin's points in the map's order whatever the threads did.
void RatioRound::sort_runs(View& view) const {
  std::vector<std::uint32_t>& places = view.ends;
  places.assign(config_.grid.size() + 1, 0);
  for (const auto& of_chunk : view.runs) {
    for (const Run& run : of_chunk) ++places[run.bin + 1];
  }
  std::partial_sum(places.begin(), places.end(), places.begin());
  view.sorted.clear();
  view.sorted.resize(places.back());
  for (const auto& of_chunk : view.runs) {
    for (const Run& run : of_chunk) view.sorted[places[run.bin]++] = run;
  }
}

void RatioRound::vote_in_bin(std::span<const Run> runs, Buffer<Vector3>& points) const {
  constexpr std::size_t kAhead = 4;  // runs are short and far apart, so each would wait for memory
  points.clear();
  points.resize(std::transform_reduce(runs.begin(), runs.end(), std::size_t{0}, std::plus(),
                                      [](const Run& run) { return run.count; }));
  Vector3* point = points.data();
  for (std::size_t r = 0; r < runs.size(); ++r) {
    const Run& later = runs[std::min(r + kAhead, runs.size() - 1)];
    const Points& soon = map_[later.scan]->points;
    for (const float* axis : {soon.x(), soon.y(), soon.z()}) __builtin_prefetch(axis + later.first);
    __builtin_prefetch(votes_[later.scan] + later.first);

    const Scan& scan = *map_[runs[r].scan];
    const Pose& pose = scan.info.pose;
    const std::size_t first = runs[r].first;
    const float *x = scan.points.x() + first, *y = scan.points.y() + first, *z = scan.points.z() + first;
    for (std::size_t i = 0, count = runs[r].count; i < count; ++i) *point++ = apply(pose, {x[i], y[i], z[i]});
  }

  const Plane ground = config_.ground_of(points);
  const double margin = config_.ground_margin;
  point = points.data();
  for (const Run& run : runs) {
    for (Count& votes : std::span(votes_[run.scan] + run.first, run.count))
      votes += static_cast<Count>(ground.height_above(*point++) > margin);
  }
}

}  // namespace stillmap

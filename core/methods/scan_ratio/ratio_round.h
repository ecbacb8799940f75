#pragma once

#include "core/methods/common/chunks.h"
#include "core/methods/scan_ratio/scan_ratio_evidence.h"

namespace stillmap {

/// A few scans, the views, vote on the part of the map round them. Each point is put in its bin once for each view.
class RatioRound {
 public:
  RatioRound(const ScanRatioConfig& config, const ReturnLimits& map_limits, ThreadPool& pool)
      : config_(config), map_limits_(map_limits), pool_(pool) {}

  /// Adds to `evidence`, which has an entry for each of the `map` scans.
  Task<> vote(std::vector<ScanPtr> views, std::vector<ScanPtr> map, std::vector<Evidence*> evidence);

 private:
  /// Consecutive points of one of the map's scans that lie in one flagged bin.
  struct Run {
    std::uint32_t bin, scan, first, count;
  };

  /// Its memory serves one round after another.
  struct View {
    Vector3 origin;
    std::vector<std::uint8_t> states;     // by bin
    std::vector<BinHeights> map_heights;  // by thread
    std::vector<std::vector<Run>> runs;   // by chunk
    Buffer<Run> sorted;                   // those in the order of their bins
    std::vector<std::uint32_t> ends;      // of each bin in `sorted`
  };

  void bin_chunk(std::size_t chunk, std::size_t thread);
  void flag_bins(const Scan& scan, View& view) const;
  void observe_chunk(std::size_t chunk);
  void sort_runs(View& view) const;
  void vote_in_bin(std::span<const Run> runs, Buffer<Vector3>& points) const;
  [[nodiscard]] std::size_t first_bin(std::size_t chunk, std::size_t view) const;

  ScanRatioConfig config_;
  ReturnLimits map_limits_;
  ThreadPool& pool_;
  std::vector<ScanPtr> map_;
  std::vector<Count*> votes_, observations_;  // by scan of map_
  std::vector<Chunk> chunks_;
  std::vector<View> views_;
  Buffer<std::uint16_t> bins_;  // by chunk, then view, then point
};

}  // namespace stillmap

#pragma once

#include "core/methods/method.h"
#include "core/spatial/ground_plane.h"
#include "core/spatial/polar_grid.h"

namespace stillmap {

constexpr auto kRatioVotes = "scan_ratio_votes";
constexpr auto kRatioObservations = "scan_ratio_observations";  // scans with a point in the same bin
constexpr auto kRatioFinding = "found its bin emptied down to the ground";

/// Bins are kept in 16 bits, with one value for none.
constexpr std::size_t kMaxBins = 65'535;

struct ScanRatioConfig {
  PolarGrid grid;
  double ratio_threshold = 0.2;
  double min_map_height = 0.5;
  double ground_margin = 0.2;
  bool from_ground = false;
  ReturnLimits limits;

  /// From the map's floor, one beam along a wall no longer looks as flat as bare ground.
  [[nodiscard]] double scan_height(const HeightSpan& scan, const HeightSpan& map) const {
    return scan.high - (from_ground ? map.low : scan.low);
  }

  /// Whether the scan sees so little of a bin's height that the rest must have left.
  [[nodiscard]] bool is_flagged(const HeightSpan& scan, const HeightSpan& map) const {
    return map.height() > min_map_height && scan_height(scan, map) / std::max(map.height(), 1e-9) < ratio_threshold;
  }

  [[nodiscard]] Plane ground_of(std::span<const Vector3> bin_points) const {
    return fit_ground(bin_points, std::max(2 * ground_margin, 0.3));
  }
};

std::unique_ptr<Gatherer> scan_ratio_gatherer(const ScanRatioConfig& config, const Inputs& inputs);

Task<std::vector<Testimony>> scan_ratio_testimony(ScanRatioConfig config, Inputs inputs, Vector3 point);

}  // namespace stillmap

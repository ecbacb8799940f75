#pragma once

#include "core/methods/range/range_evidence.h"
#include "core/spatial/voxel_set.h"

namespace stillmap {

constexpr auto kHits = "hits";                  // scans that occupy the point's voxel
constexpr auto kObservations = "observations";  // with the gate: those, and the scans that saw through its centre

struct TemporalConfig {
  double voxel_size = 0.1;
  ReturnLimits limits;
  std::optional<RangeConfig> gate;
};

/// For each brick, the occupied voxels whose centres a view saw through.
std::vector<std::uint64_t> seen_through_voxels(std::span<const Brick> bricks, const RangeView& view,
                                               const TemporalConfig& config);

/// What a scan says about the voxel of a point of the map, if anything.
std::optional<Testimony> voxel_testimony(const Scan& scan, std::size_t index, const Vector3& point,
                                         const TemporalConfig& config);

std::unique_ptr<Gatherer> temporal_gatherer(TemporalConfig config, const Inputs& inputs);

/// Counts within the latest `window` scans, the new one included.
std::unique_ptr<OnlineGatherer> online_temporal_gatherer(TemporalConfig config, std::size_t window, ThreadPool& pool);

}  // namespace stillmap

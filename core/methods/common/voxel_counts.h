#pragma once

#include <atomic>

#include "core/methods/common/chunks.h"
#include "core/methods/method.h"
#include "core/spatial/voxel_set.h"

namespace stillmap {

/// Evidence kept by voxel, which each point then inherits from its own.
struct VoxelCounts {
  static constexpr std::size_t kBricksPerScan = 8192;

  VoxelSet voxels;
  std::map<std::string, std::vector<Count>, std::less<>> channels;  // by slot

  /// A channel, made or grown with zeros to cover every slot. Not for use while other threads count.
  Count* channel(const std::string& name) {
    std::vector<Count>& counts = channels[name];
    counts.resize(voxels.slot_count());
    return counts.data();
  }

  /// What they take once they have this many channels.
  [[nodiscard]] std::size_t bytes_with(std::size_t channel_count) const {
    return voxels.bricks().size() * (2 * sizeof(Brick) + channel_count * Brick::kVoxels * sizeof(Count));
  }

  /// What else a survey does with each scan. A seat is as in `for_each_scan`.
  struct Extras {
    /// For several scans at once, each with its own bricks.
    std::function<void(const Scan&, std::span<const Brick>, std::size_t seat)> look;
    /// Then for each in order, with those bricks' numbers here.
    std::function<void(std::span<const Brick>, std::span<const std::uint32_t>, std::size_t seat)> count;
  };

  /// Adds the voxels of the map's believed points. `parameter` sets their size, and is blamed if they would not fit in
  /// memory with this many channels.
  Task<> survey(Inputs inputs, ReturnLimits limits, std::string parameter, std::size_t channel_count,
                Extras extras = {});

  /// The voxels' centres, as a map that a gatherer can judge.
  [[nodiscard]] Sequence centres(ThreadPool& pool) const;

  /// Calls `visit(point, slot)` for each point of one of the scans of `centres`.
  template <class Visit>
  void for_each_centre(std::size_t scan, const Visit& visit) const {
    const auto& bricks = voxels.bricks();
    std::size_t point = 0;
    for (std::size_t number = scan * kBricksPerScan; number < std::min((scan + 1) * kBricksPerScan, bricks.size());
         ++number)
      for_each_bit(bricks[number].occupied,
                   [&](std::uint32_t bit) { visit(point++, (number * Brick::kVoxels) + bit); });
  }

  /// Points that are not believed, or lie in no voxel of the set, get zeros.
  [[nodiscard]] std::vector<Evidence> read(const std::vector<ScanPtr>& scans, const ReturnLimits& limits,
                                           ThreadPool& pool) const;

  /// The two halves of that: room for the scans' evidence, and the filling of some of it.
  [[nodiscard]] std::vector<Evidence> room_for(const std::vector<ScanPtr>& scans) const;
  void read(const Scan& scan, IndexRange blocks, const ReturnLimits& limits, Evidence& evidence) const;
};

/// Adds one to a count that other threads add to as well.
inline void count_one(Count& count) { std::atomic_ref(count).fetch_add(1, std::memory_order_relaxed); }

}  // namespace stillmap

#pragma once

#include <ankerl/unordered_dense.h>

#include "core/methods/evidence.h"
#include "core/spatial/brick.h"

namespace stillmap {

/// Running counts over a window of scans, for the voxels that any of them observed.
class VoxelWindow {
 public:
  /// What one scan added to one brick.
  struct Change {
    std::uint32_t number = 0;
    std::uint64_t hit = 0;
    std::uint64_t observed = 0;  // includes those hit
  };

  /// The bricks' occupied voxels are those with an observation. Spare bricks have none.
  [[nodiscard]] const std::vector<Brick>& bricks() const { return bricks_; }
  [[nodiscard]] Count hits(std::uint32_t number, std::uint32_t bit) const { return counts_[number][bit].hits; }
  [[nodiscard]] Count observations(std::uint32_t number, std::uint32_t bit) const {
    return counts_[number][bit].observations;
  }

  std::uint32_t number_of(const Voxel& corner) {
    const auto [entry, is_new] = numbers_.try_emplace(Brick::key_of(corner));
    if (!is_new) return entry->second;
    if (spare_.empty()) {
      spare_.push_back(static_cast<std::uint32_t>(bricks_.size()));
      bricks_.emplace_back();
      counts_.emplace_back();
    }
    entry->second = spare_.back();
    spare_.pop_back();
    bricks_[entry->second].corner = corner;
    return entry->second;
  }

  void add(const Change& change) {
    bricks_[change.number].occupied |= change.observed;
    auto& counts = counts_[change.number];
    for_each_bit(change.observed, [&](std::uint32_t bit) {
      counts[bit].hits += (change.hit >> bit) & 1U;
      ++counts[bit].observations;
    });
  }

  void undo(const Change& change) {
    Brick& brick = bricks_[change.number];
    auto& counts = counts_[change.number];
    for_each_bit(change.observed, [&](std::uint32_t bit) {
      counts[bit].hits -= (change.hit >> bit) & 1U;
      brick.occupied &= ~(static_cast<std::uint64_t>(--counts[bit].observations == 0) << bit);
    });
    if (brick.occupied != 0) return;
    numbers_.erase(Brick::key_of(brick.corner));
    spare_.push_back(change.number);
  }

 private:
  struct Counts {
    Count hits = 0, observations = 0;
  };

  ankerl::unordered_dense::map<std::uint64_t, std::uint32_t> numbers_;
  std::vector<Brick> bricks_;
  ankerl::unordered_dense::segmented_vector<std::array<Counts, Brick::kVoxels>,
                                            std::allocator<std::array<Counts, Brick::kVoxels>>, 1U << 18U>
      counts_;
  std::vector<std::uint32_t> spare_;
};

}  // namespace stillmap

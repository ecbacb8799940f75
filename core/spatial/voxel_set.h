#pragma once

#include <ankerl/unordered_dense.h>

#include <vector>

#include "core/base/index_range.h"
#include "core/spatial/brick.h"

namespace stillmap {

/// Occupied voxels, as a sparse set of bricks. Each voxel has a slot, 64 times its brick's number plus its bit, under
/// which others can keep values for it.
class VoxelSet {
 public:
  static constexpr std::uint32_t kAbsent = ~0U;

  explicit VoxelSet(double voxel_size) : VoxelSet(voxel_size, voxel_size) {}
  VoxelSet(double voxel_size, double voxel_height) : voxel_size_(voxel_size), voxel_height_(voxel_height) {}

  [[nodiscard]] const std::vector<Brick>& bricks() const { return bricks_; }
  [[nodiscard]] Vector3 voxel_size() const { return {voxel_size_, voxel_size_, voxel_height_}; }
  [[nodiscard]] std::size_t slot_count() const { return bricks_.size() * Brick::kVoxels; }
  void clear();

  /// Adds a brick's voxels, and gives its number here.
  std::uint32_t insert(const Brick& brick);
  void insert(const Voxel& voxel) {
    insert({.corner = Brick::corner_of(voxel), .occupied = std::uint64_t{1} << Brick::bit_of(voxel)});
  }

  /// Adds the voxels of a scan's believed points. `slots`, if given, receives each point's, in whole blocks.
  void insert(const Scan& scan, const ReturnLimits& limits, std::uint32_t* slots = nullptr) {
    insert(scan, {.end = scan.points.block_count()}, limits, slots);
  }
  void insert(const Scan& scan, IndexRange blocks, const ReturnLimits& limits, std::uint32_t* slots = nullptr);

  /// The number of the brick that holds a voxel, or kAbsent.
  [[nodiscard]] std::uint32_t find_brick(const Voxel& voxel) const {
    const auto found = numbers_.find(Brick::key_of(voxel));
    return found == numbers_.end() ? kAbsent : found->second;
  }

  /// The slot of each point in a block of a scan, or kAbsent.
  void find_slots(const Scan& scan, std::size_t block, const ReturnLimits& limits, Lanes<std::uint32_t>& slots) const;

  /// The smallest box round the occupied voxels.
  [[nodiscard]] VoxelBox bounds() const;

  /// Calls `visit(number)` for each brick that touches the box.
  template <class Visit>
  void for_each_brick_in(const VoxelBox& box, const Visit& visit) const {
    const VoxelBox corners(Brick::corner_of(box.min()), box.max());
    for (std::size_t group = 0; group < group_corners_.size(); ++group) {
      if (!corners.intersects(group_corners_[group])) continue;
      for (std::size_t number = group * kGroup; number < std::min((group + 1) * kGroup, bricks_.size()); ++number) {
        if (corners.contains(bricks_[number].corner)) visit(static_cast<std::uint32_t>(number));
      }
    }
  }

 private:
  // Bricks are numbered as the drive reaches them, so each group of consecutive ones covers a small area.
  static constexpr std::size_t kGroup = 256;

  double voxel_size_, voxel_height_;
  ankerl::unordered_dense::map<std::uint64_t, std::uint32_t> numbers_;
  std::vector<Brick> bricks_;
  std::vector<VoxelBox> group_corners_;
};

}  // namespace stillmap

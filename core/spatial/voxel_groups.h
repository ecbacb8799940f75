#pragma once

#include "core/spatial/voxel_set.h"

namespace stillmap {

/// One scan's points grouped by voxel, with the groups numbered from 0. Its memory is reused from scan to scan.
class VoxelGroups {
 public:
  static constexpr std::uint32_t kAbsent = VoxelSet::kAbsent;

  explicit VoxelGroups(double size) : set_(size) {}

  /// Groups by square cell of the ground, whatever the height.
  static VoxelGroups columns(double size) {
    return VoxelGroups(VoxelSet(size, std::numeric_limits<double>::infinity()));
  }

  void group(const Scan& scan, const ReturnLimits& limits = {});

  [[nodiscard]] std::size_t size() const { return voxels_.size(); }
  [[nodiscard]] const std::vector<Voxel>& voxels() const { return voxels_; }
  [[nodiscard]] const VoxelSet& set() const { return set_; }

  /// These give a group's number, or kAbsent.
  [[nodiscard]] std::uint32_t of_point(std::size_t point) const { return of_point_[point]; }
  [[nodiscard]] std::uint32_t find(const Voxel& voxel) const;

  struct Sum {
    Vector3 points = Vector3::Zero();  // map frame
    std::uint32_t count = 0;

    [[nodiscard]] Vector3 centroid() const { return points / count; }
  };

  /// By group, for the scan that was grouped.
  [[nodiscard]] std::vector<Sum> sums(const Scan& scan) const;

 private:
  explicit VoxelGroups(VoxelSet set) : set_(std::move(set)) {}

  [[nodiscard]] std::uint32_t number(std::uint32_t brick, std::uint32_t bit) const {
    const std::uint64_t earlier = set_.bricks()[brick].occupied & ((std::uint64_t{1} << bit) - 1);
    return first_of_brick_[brick] + static_cast<std::uint32_t>(std::popcount(earlier));
  }

  VoxelSet set_;
  std::vector<Voxel> voxels_;
  std::vector<std::uint32_t> first_of_brick_;
  Buffer<std::uint32_t> of_point_;
};

/// The first believed point in each voxel, in the map frame.
std::vector<Vector3> thin(const Scan& scan, double voxel_size, const ReturnLimits& limits = {});

}  // namespace stillmap

#include "core/spatial/voxel_groups.h"

namespace stillmap {

void VoxelGroups::group(const Scan& scan, const ReturnLimits& limits) {
  set_.clear();
  voxels_.clear();
  first_of_brick_.clear();
  of_point_.resize(Points::padded(scan.points.size()));
  set_.insert(scan, limits, of_point_.data());
  for (const Brick& brick : set_.bricks()) {
    first_of_brick_.push_back(static_cast<std::uint32_t>(voxels_.size()));
    for_each_bit(brick.occupied, [&](std::uint32_t bit) { voxels_.push_back(brick.voxel(bit)); });
  }
  for (std::uint32_t& slot : of_point_) {
    if (slot != kAbsent) slot = number(slot / Brick::kVoxels, slot % Brick::kVoxels);
  }
}

std::uint32_t VoxelGroups::find(const Voxel& voxel) const {
  const std::uint32_t brick = set_.find_brick(voxel), bit = Brick::bit_of(voxel);
  return brick != kAbsent && ((set_.bricks()[brick].occupied >> bit) & 1U) != 0 ? number(brick, bit) : kAbsent;
}

std::vector<VoxelGroups::Sum> VoxelGroups::sums(const Scan& scan) const {
  std::vector<Sum> sums(size());
  for (std::size_t i = 0; i < scan.points.size(); ++i) {
    if (of_point_[i] == kAbsent) continue;
    sums[of_point_[i]].points += scan.map_point(i);
    ++sums[of_point_[i]].count;
  }
  return sums;
}

std::vector<Vector3> thin(const Scan& scan, double voxel_size, const ReturnLimits& limits) {
  VoxelGroups groups(voxel_size);
  groups.group(scan, limits);
  std::vector<bool> taken(groups.size());
  std::vector<Vector3> points;
  for (std::size_t i = 0; i < scan.points.size(); ++i) {
    const std::uint32_t group = groups.of_point(i);
    if (group == VoxelGroups::kAbsent || taken[group]) continue;
    taken[group] = true;
    points.push_back(scan.map_point(i));
  }
  return points;
}

}  // namespace stillmap

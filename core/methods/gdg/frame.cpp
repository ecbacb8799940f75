#include "core/methods/gdg/frame.h"

#include <format>

#include "core/base/error.h"

namespace stillmap::gdg {

Frame::Frame(std::vector<ScanPtr> of_scans, const std::vector<SensorModel>& sensors, const ReturnLimits& limits)
    : scans(std::move(of_scans)) {
  std::size_t size = 0;
  for (const ScanPtr& scan : scans) {
    ranges.push_back({.begin = size, .end = size + scan->points.size()});
    size += Points::padded(scan->points.size());
  }
  cloud.points = Points(size);
  PointBlock block;
  for (std::size_t s = 0; s < scans.size(); ++s) {
    const Scan& scan = *scans[s];
    if (std::cmp_greater_equal(scan.info.sensor, sensors.size())) {
      throw InputError(std::format("{} is from sensor {}, and the model knows only {}.", scan.info.name,
                                   scan.info.sensor + 1, sensors.size()));
    }
    const Pose& placement = sensors[static_cast<std::size_t>(scan.info.sensor)].placement;
    const Eigen::Matrix3d turn = placement.linear() * scan.info.pose.linear();
    for (std::size_t b = 0; b < scan.points.block_count(); ++b) {
      block.load(scan, b, limits, turn);
      const Eigen::Vector3f origin = apply(placement, block.origin).cast<float>();
      const auto place = [at = ranges[s].begin + block.first](const Lanes<float>& from, float shift, float* axis) {
        std::ranges::transform(from, axis + at, [shift](float value) { return value + shift; });
      };
      place(block.x, origin.x(), cloud.points.x());
      place(block.y, origin.y(), cloud.points.y());
      place(block.z, origin.z(), cloud.points.z());
    }
  }
}

Scan Frame::part(std::size_t scan) const {
  const IndexRange range = ranges[scan];
  Scan own{.points = Points(range.size())};
  for (std::size_t i = 0; i < range.size(); ++i) own.points.set(i, cloud.points[range.begin + i]);
  return own;
}

std::vector<Heights> heights_by_cell(const Scan& cloud, const VoxelGroups& cells) {
  std::vector<Heights> heights(cells.size());
  for (std::size_t i = 0; i < cloud.points.size(); ++i) {
    if (cells.of_point(i) != VoxelGroups::kAbsent) heights[cells.of_point(i)].add(cloud.points.z()[i]);
  }
  return heights;
}

std::vector<Voxel> cells_of_voxels(const Scan& cloud, const Grid& grid, VoxelGroups& voxels) {
  voxels.group(cloud);
  std::vector<Voxel> cells(voxels.size());
  std::ranges::transform(voxels.sums(cloud), cells.begin(),
                         [&](const VoxelGroups::Sum& sum) { return cell_of(sum.centroid(), grid.cell_size); });
  return cells;
}

}  // namespace stillmap::gdg

#pragma once

#include "core/methods/gdg/model.h"
#include "core/spatial/voxel_groups.h"

namespace stillmap::gdg {

/// One moment's scans as one cloud in the model's frame. Points that are not believed are NaN.
struct Frame {
  Frame() = default;
  Frame(std::vector<ScanPtr> of_scans, const std::vector<SensorModel>& sensors, const ReturnLimits& limits);

  /// Only one scan's part of the cloud.
  [[nodiscard]] Scan part(std::size_t scan) const;

  std::vector<ScanPtr> scans;
  std::vector<IndexRange> ranges;  // of each scan's points in the cloud
  Scan cloud;
};

/// Makes a point of a cloud count for nothing.
inline void leave_out(Scan& cloud, std::size_t point) {
  cloud.points.x()[point] = std::numeric_limits<float>::quiet_NaN();
}

/// Weighted sums over heights.
struct Heights {
  double weight = 0, sum = 0, squares = 0;
  float lowest = std::numeric_limits<float>::infinity();

  void add(const Heights& other, double factor) {
    weight += factor * other.weight, sum += factor * other.sum, squares += factor * other.squares;
    lowest = std::min(lowest, other.lowest);
  }

  void add(float z) { add({.weight = 1, .sum = z, .squares = double{z} * z, .lowest = z}, 1); }

  [[nodiscard]] double mean() const { return sum / weight; }
  [[nodiscard]] double variance() const { return std::max(0.0, (squares / weight) - (mean() * mean())); }
};

/// By cell, for the cloud that `cells` grouped.
std::vector<Heights> heights_by_cell(const Scan& cloud, const VoxelGroups& cells);

/// For each occupied voxel, the cell that holds its centroid. `voxels` is of the grid's size, and gets the groups.
std::vector<Voxel> cells_of_voxels(const Scan& cloud, const Grid& grid, VoxelGroups& voxels);

inline Voxel cell_of(const Vector3& point, double cell_size) { return voxel_of({point.x(), point.y(), 0}, cell_size); }

}  // namespace stillmap::gdg

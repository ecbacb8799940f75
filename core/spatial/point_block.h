#pragma once

#include <array>

#include "core/spatial/return_limits.h"

namespace stillmap {

constexpr std::size_t kBlock = Points::kBlock;

/// A value for each point of a block.
template <class T>
struct alignas(64) Lanes : std::array<T, kBlock> {};

/// Visits a block's indices far apart. Neighbours tend to share a cell, and updating one cell twice in a row stalls.
/// The stride is no power of two, as in a scan stored in firing order that would follow one beam.
template <class Visit>
[[gnu::always_inline]] inline void for_each_scattered(const Visit& visit) {
  constexpr std::size_t kStride = 36, kInStrands = kBlock / kStride * kStride;
  for (std::size_t first = 0; first < kStride; ++first) {
#pragma GCC unroll 64
    for (std::size_t i = 0; i < kInStrands; i += kStride) visit(first + i);
  }
  for (std::size_t i = kInStrands; i < kBlock; ++i) visit(i);
}

/// Consecutive points of a scan, turned to the map's axes and measured from the scan's sensor, so that float32
/// is enough anywhere on Earth. Points that are not believed are NaN.
struct PointBlock {
  Lanes<float> x, y, z;
  Bounds bounds;   // map frame
  Vector3 origin;  // of x, y and z, in the map frame
  const Scan* scan = nullptr;
  std::size_t first = 0;

  void load(const Scan& from, std::size_t block, const ReturnLimits& limits);

  /// The same with another turn in place of the scan's pose. `bounds` and `map_point` then mean nothing.
  void load(const Scan& from, std::size_t block, const ReturnLimits& limits, const Eigen::Matrix3d& turn);

  /// To the same place in other points.
  void copy_to(Points& points) const {
    std::ranges::copy(x, points.x() + first);
    std::ranges::copy(y, points.y() + first);
    std::ranges::copy(z, points.z() + first);
  }

  /// In double precision.
  [[nodiscard]] Vector3 map_point(std::size_t lane) const { return scan->map_point(first + lane); }
};

}  // namespace stillmap

#pragma once

#include <span>

#include "core/base/index_range.h"
#include "core/cloud/box.h"
#include "core/cloud/points.h"

namespace stillmap {

/// A box grown by a margin on each side.
class BoxVolume {
 public:
  BoxVolume(const Box& box, const Vector3& margin);

  /// The point's distances from the centre along the box's own axes.
  [[nodiscard]] Vector3 offset_of(const Vector3& point) const {
    const Vector3 d = point - center_;
    return {(d.x() * cos_) + (d.y() * sin_), (d.y() * cos_) - (d.x() * sin_), d.z()};
  }

  [[nodiscard]] bool contains(const Vector3& point) const {
    return (offset_of(point).array().abs() <= half_size_.array()).all();
  }
  [[nodiscard]] const Vector3& half_size() const { return half_size_; }

  /// Holds the volume, with room for float32 rounding.
  [[nodiscard]] const Eigen::AlignedBox3f& hull() const { return hull_; }

 private:
  Vector3 center_, half_size_;
  double cos_, sin_;
  Eigen::AlignedBox3f hull_;
};

/// Sets `inside` to 1 for the points of these blocks that lie in any volume, and to 0 for the others.
void mark_inside(const Points& points, IndexRange blocks, std::span<const BoxVolume> volumes, std::uint16_t* inside);

}  // namespace stillmap

#pragma once

#include <Eigen/Geometry>
#include <numbers>

namespace stillmap {

// Lengths are metres, angles are radians unless named degrees, and z is up.
using Vector3 = Eigen::Vector3d;
using Bounds = Eigen::AlignedBox3d;

constexpr double kDegree = std::numbers::pi / 180;
constexpr double kDegreesPerRadian = 180 / std::numbers::pi;

/// Maps local points into the parent frame: p' = R p + t.
using Pose = Eigen::Isometry3d;

/// `pose * point` in one fixed order of operations, so that every build rounds alike.
inline Vector3 apply(const Pose& pose, const Vector3& point) {
  const auto row = [&](int r) {
    return (pose(r, 0) * point.x()) + (pose(r, 1) * point.y()) + (pose(r, 2) * point.z()) + pose(r, 3);
  };
  return {row(0), row(1), row(2)};
}

}  // namespace stillmap

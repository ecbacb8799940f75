#pragma once

#include <span>

#include "core/cloud/geometry.h"

namespace stillmap {

struct Plane {
  Vector3 point = Vector3::Zero();
  Eigen::Vector2d slope = Eigen::Vector2d::Zero();  // rise along x and along y

  /// Measured straight up; negative below the plane.
  [[nodiscard]] double height_above(const Vector3& p) const {
    return p.z() - point.z() - (slope.x() * (p.x() - point.x())) - (slope.y() * (p.y() - point.y()));
  }
};

/// The ground under a patch of points: a least-squares fit to those within `band` of the lowest, then one to those
/// within `band` of that plane. Needs at least one point.
Plane fit_ground(std::span<const Vector3> points, double band);

}  // namespace stillmap

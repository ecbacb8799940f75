#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/cloud/geometry.h"

namespace stillmap {

/// Finite points in a k-d tree. Several threads may search at once.
class Neighbours {
 public:
  explicit Neighbours(std::vector<Vector3> points);
  Neighbours(Neighbours&&) noexcept;
  ~Neighbours();

  [[nodiscard]] std::optional<Vector3> nearest(const Vector3& point, double max_distance) const;

  /// How many points lie within `radius`, the boundary included. It stops counting at `enough`.
  [[nodiscard]] std::size_t count_within(const Vector3& point, double radius, std::size_t enough) const;

  /// The normal of the points within `radius`, if they spread over a plane.
  [[nodiscard]] std::optional<Vector3> normal_at(const Vector3& point, double radius) const;

 private:
  struct Tree;
  std::unique_ptr<Tree> tree_;
};

}  // namespace stillmap

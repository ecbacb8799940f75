#pragma once

#include <span>

#include "core/base/thread_pool.h"
#include "core/spatial/neighbours.h"

namespace stillmap {

struct IcpOptions {
  double max_distance = 0.1;  // between the points of a pair
  int max_iterations = 50;

  /// With a normal for each source point, only errors along it count. A sparse scan pattern then cannot drag the
  /// result.
  std::span<const Vector3> normals;
  double typical_error = 0.05;  // along a normal; pairs much farther off, as on passing traffic, count for little
};

struct Alignment {
  Pose motion = Pose::Identity();  // takes the source onto the target
  double residual = 0;             // root mean square over the pairs
  double matched = 0;              // share of the source's points

  [[nodiscard]] double turn_degrees() const;
  [[nodiscard]] double shift_at(const Vector3& point) const { return (apply(motion, point) - point).norm(); }
};

/// ICP, from `start`.
Alignment align(std::span<const Vector3> source, const Neighbours& target, const IcpOptions& options, ThreadPool& pool,
                const Pose& start = Pose::Identity());

}  // namespace stillmap

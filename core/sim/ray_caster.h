#pragma once

#include <optional>
#include <vector>

#include "core/sim/random.h"
#include "core/sim/snapshot.h"

namespace stillmap::sim {

/// Leaves the sensor's origin, in the sensor's frame.
struct Ray {
  Vector3 direction;  // of length 1
  double azimuth;     // of the direction, give or take whole turns
};

struct Hit {
  double range;
  double incidence;  // cosine of the angle between the ray and the surface's normal
  const Shape* shape;
};

/// Casts rays from a snapshot's sensor. As all rays share an origin, shapes are sorted into sectors of
/// azimuth, nearest first, and a ray tests only a few. The snapshot must outlive it.
class RayCaster {
 public:
  RayCaster(const Snapshot& snapshot, double max_range);

  /// `random` decides how far the ray gets into porous shapes.
  [[nodiscard]] std::optional<Hit> cast(const Ray& ray, const Random& random) const;

 private:
  struct Target {
    Eigen::Matrix3d to_form;  // turns a direction into the form's own frame
    Vector3 origin;           // of the rays, in that frame
    const Shape* shape;
  };

  /// Bounds on the rays that can meet a target.
  struct Candidate {
    float nearest;
    float lowest_z, highest_z;  // of the direction
    std::uint32_t target;
  };

  const Shape* first_shape_;
  double max_range_;
  std::vector<Target> targets_;
  std::vector<std::vector<Candidate>> sectors_;
};

}  // namespace stillmap::sim

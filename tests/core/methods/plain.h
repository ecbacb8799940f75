#pragma once

// The methods' definitions in the plainest code, to check the optimised kernels against.

#include <map>
#include <numbers>
#include <numeric>
#include <set>

#include "tests/support/method_run.h"
#include "tests/support/random_scans.h"

namespace stillmap::plain {

using Cell = std::array<double, 3>;

inline Cell voxel(const Vector3& p, double size) {
  return {std::floor(p.x() / size), std::floor(p.y() / size), std::floor(p.z() / size)};
}

inline int total(const std::vector<int>& counts) { return std::reduce(counts.begin(), counts.end()); }

class Image {
 public:
  Image(const std::vector<Vector3>& points, Vector3 origin, double h_res, double v_res)
      : origin_(std::move(origin)), h_res_(h_res), v_res_(v_res) {
    for (const Vector3& p : points) {
      double& nearest = ranges_.try_emplace(pixel(p), INFINITY).first->second;
      nearest = std::min(nearest, (p - origin_).norm());
    }
  }

  /// How far the pixel's return lies beyond the point. NaN if there is none.
  [[nodiscard]] double beyond(const Vector3& p) const {
    const auto found = ranges_.find(pixel(p));
    return found == ranges_.end() ? NAN : found->second - (p - origin_).norm();
  }

 private:
  [[nodiscard]] Cell pixel(const Vector3& p) const {
    const Vector3 d = p - origin_;
    return {std::min(std::floor((std::atan2(d.y(), d.x()) * kDegreesPerRadian + 180) / h_res_),
                     std::ceil(360 / h_res_) - 1),
            std::min(std::floor((std::asin(d.z() / d.norm()) * kDegreesPerRadian + 90) / v_res_),
                     std::ceil(180 / v_res_) - 1),
            0};
  }

  Vector3 origin_;
  double h_res_, v_res_;
  std::map<Cell, double> ranges_;
};

}  // namespace stillmap::plain

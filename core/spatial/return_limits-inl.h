#if defined(STILLMAP_RETURN_LIMITS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STILLMAP_RETURN_LIMITS_INL_H
#undef STILLMAP_RETURN_LIMITS_INL_H
#else
#define STILLMAP_RETURN_LIMITS_INL_H
#endif

#include "core/base/simd-inl.h"
#include "core/spatial/return_limits.h"

HWY_BEFORE_NAMESPACE();
namespace stillmap::HWY_NAMESPACE {

HWY_INLINE FloatVec squared_length(FloatVec x, FloatVec y, FloatVec z) {
  return hn::Add(hn::Add(hn::Mul(x, x), hn::Mul(y, y)), hn::Mul(z, z));
}

/// A vector of a scan's points as seen from its sensor, along the local axes.
struct Returns {
  FloatVec x, y, z;
  hn::Mask<Floats> believed;
};

class ReturnLoader {
 public:
  HWY_INLINE ReturnLoader(const Scan& scan, const ReturnLimits& limits)
      : x_(scan.points.x()),
        y_(scan.points.y()),
        z_(scan.points.z()),
        sensor_x_(splat(static_cast<float>(scan.info.sensor_pose(0, 3)))),
        sensor_y_(splat(static_cast<float>(scan.info.sensor_pose(1, 3)))),
        sensor_z_(splat(static_cast<float>(scan.info.sensor_pose(2, 3)))),
        nearest_squared_(splat(static_cast<float>(limits.nearest * limits.nearest))),
        farthest_squared_(splat(static_cast<float>(limits.farthest * limits.farthest))) {}

  [[nodiscard]] HWY_INLINE Returns load(std::size_t i) const {
    const Floats d;
    const auto x = hn::Sub(hn::LoadU(d, x_ + i), sensor_x_);
    const auto y = hn::Sub(hn::LoadU(d, y_ + i), sensor_y_);
    const auto z = hn::Sub(hn::LoadU(d, z_ + i), sensor_z_);
    const auto squared = squared_length(x, y, z);
    return {x, y, z, hn::And(hn::Ge(squared, nearest_squared_), hn::Le(squared, farthest_squared_))};
  }

 private:
  const float *x_, *y_, *z_;
  FloatVec sensor_x_, sensor_y_, sensor_z_, nearest_squared_, farthest_squared_;
};

}  // namespace stillmap::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

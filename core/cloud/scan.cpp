#include "core/cloud/scan.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/cloud/scan.cpp"
#include <hwy/foreach_target.h>

#include "core/base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace stillmap::HWY_NAMESPACE {

void measure_points_kernel(Scan& scan) {
  const Floats d;
  const Points& points = scan.points;
  LaneBounds bounds;
  std::size_t finite_count = 0;
  for (std::size_t i = 0; i < points.size(); i += hn::Lanes(d)) {
    const auto x = hn::LoadU(d, points.x() + i);
    const auto y = hn::LoadU(d, points.y() + i);
    const auto z = hn::LoadU(d, points.z() + i);
    const auto finite = hn::And(hn::IsFinite(x), hn::And(hn::IsFinite(y), hn::IsFinite(z)));
    finite_count += hn::CountTrue(d, finite);
    bounds.extend(or_nan(finite, x), or_nan(finite, y), or_nan(finite, z));
  }
  scan.info.point_count = points.size();
  scan.info.finite_count = finite_count;
  const auto [low, high] = bounds.reduce();
  scan.info.bounds =
      finite_count == 0 ? Bounds() : Bounds(Vector3(low[0], low[1], low[2]), Vector3(high[0], high[1], high[2]));
}

}  // namespace stillmap::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace stillmap {

HWY_EXPORT(measure_points_kernel);
void measure_points(Scan& scan) { HWY_DYNAMIC_DISPATCH(measure_points_kernel)(scan); }

}  // namespace stillmap
#endif

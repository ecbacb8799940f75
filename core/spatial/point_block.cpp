#include "core/spatial/point_block.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/spatial/point_block.cpp"
#include <hwy/foreach_target.h>

#include "core/spatial/return_limits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace stillmap::HWY_NAMESPACE {

void turn_block(PointBlock& block, const ReturnLimits& limits, const Eigen::Matrix3f& rotation) {
  const Floats d;
  const Eigen::Matrix3f turn = rotation;  // a copy, which the stores below cannot alias
  const ReturnLoader loader(*block.scan, limits);
  const std::size_t first = block.first;
  LaneBounds bounds;
  for (std::size_t i = 0; i < kBlock; i += hn::Lanes(d)) {
    const Returns p = loader.load(first + i);
    const auto axis = [&](int row) HWY_ATTR {
      const auto xy = hn::Add(hn::Mul(splat(turn(row, 0)), p.x), hn::Mul(splat(turn(row, 1)), p.y));
      return or_nan(p.believed, hn::Add(xy, hn::Mul(splat(turn(row, 2)), p.z)));
    };
    const auto x = axis(0), y = axis(1), z = axis(2);
    hn::Store(x, d, &block.x[i]);
    hn::Store(y, d, &block.y[i]);
    hn::Store(z, d, &block.z[i]);
    bounds.extend(x, y, z);
  }
  const auto [low, high] = bounds.reduce();
  block.bounds = {block.origin + Vector3(low[0], low[1], low[2]), block.origin + Vector3(high[0], high[1], high[2])};
}

}  // namespace stillmap::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace stillmap {

HWY_EXPORT(turn_block);

void PointBlock::load(const Scan& from, std::size_t block, const ReturnLimits& limits) {
  load(from, block, limits, from.info.pose.linear());
}

void PointBlock::load(const Scan& from, std::size_t block, const ReturnLimits& limits, const Eigen::Matrix3d& turn) {
  scan = &from;
  first = block * kBlock;
  origin = apply(from.info.pose, from.info.sensor_pose.translation().cast<float>().cast<double>());
  HWY_DYNAMIC_DISPATCH(turn_block)(*this, limits, turn.cast<float>());
}

}  // namespace stillmap
#endif

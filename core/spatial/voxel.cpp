#include "core/spatial/voxel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/spatial/voxel.cpp"
#include <hwy/foreach_target.h>

#include "core/spatial/return_limits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace stillmap::HWY_NAMESPACE {

void find_voxels(const Scan& scan, std::size_t first, const ReturnLimits& limits, double size, double height,
                 VoxelBlock& out) {
  const ReturnLoader loader(scan, limits);
  for (std::size_t i = 0; i < kBlock; i += hn::Lanes(Floats())) {
    hn::Store(hn::BitCast(Ints(), hn::VecFromMask(Floats(), loader.load(first + i).believed)), Ints(),
              &out.believed[i]);
  }

  const Doubles d;
  const hn::Rebind<float, Doubles> narrow;
  const hn::Rebind<std::int32_t, Doubles> indices;
  const Pose pose = scan.info.pose;  // copies, which the stores below cannot alias
  const float *xs = scan.points.x() + first, *ys = scan.points.y() + first, *zs = scan.points.z() + first;
  for (std::size_t i = 0; i < kBlock; i += hn::Lanes(d)) {
    const auto x = hn::PromoteTo(d, hn::LoadU(narrow, xs + i));
    const auto y = hn::PromoteTo(d, hn::LoadU(narrow, ys + i));
    const auto z = hn::PromoteTo(d, hn::LoadU(narrow, zs + i));
    const auto index = [&](int row) HWY_ATTR {
      const auto xy = hn::Add(hn::Mul(hn::Set(d, pose(row, 0)), x), hn::Mul(hn::Set(d, pose(row, 1)), y));
      const auto placed = hn::Add(hn::Add(xy, hn::Mul(hn::Set(d, pose(row, 2)), z)), hn::Set(d, pose(row, 3)));
      const auto limit = hn::Set(indices, static_cast<std::int32_t>(kMaxVoxelIndex));
      return hn::Clamp(hn::DemoteTo(indices, hn::Floor(hn::Div(placed, hn::Set(d, row == 2 ? height : size)))),
                       hn::Neg(limit), limit);
    };
    hn::Store(index(0), indices, &out.x[i]);
    hn::Store(index(1), indices, &out.y[i]);
    hn::Store(index(2), indices, &out.z[i]);
  }
}

}  // namespace stillmap::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace stillmap {

HWY_EXPORT(find_voxels);

void VoxelBlock::load(const Scan& scan, std::size_t block, const ReturnLimits& limits, double size, double height) {
  HWY_DYNAMIC_DISPATCH(find_voxels)(scan, block * kBlock, limits, size, height, *this);
}

}  // namespace stillmap
#endif

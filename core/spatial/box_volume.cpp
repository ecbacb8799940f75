#include "core/spatial/box_volume.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/spatial/box_volume.cpp"
#include <hwy/foreach_target.h>

#include "core/base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace stillmap::HWY_NAMESPACE {

/// The hull sifts in float32, and the few points within it are decided in double precision.
HWY_INLINE void mark_volume(const Points& points, std::size_t first, const BoxVolume& volume, std::uint16_t* inside) {
  const Floats d;
  const auto within = [&](const float* values, int axis) HWY_ATTR {
    const auto value = hn::LoadU(d, values);
    return hn::And(hn::Ge(value, splat(volume.hull().min()[axis])), hn::Le(value, splat(volume.hull().max()[axis])));
  };
  for (std::size_t i = first; i < first + Points::kBlock; i += hn::Lanes(d)) {
    if (hn::AllFalse(d,
                     hn::And(within(points.x() + i, 0), hn::And(within(points.y() + i, 1), within(points.z() + i, 2)))))
      continue;
    for (std::size_t j = i; j < i + hn::Lanes(d); ++j)
      inside[j] |= static_cast<std::uint16_t>(volume.contains(points[j]));
  }
}

void mark_blocks(const Points& points, IndexRange blocks, std::span<const BoxVolume> volumes, std::uint16_t* inside) {
  const Floats d;
  for (std::size_t first = blocks.begin * Points::kBlock; first < blocks.end * Points::kBlock;
       first += Points::kBlock) {
    std::fill_n(inside + first, Points::kBlock, 0);
    LaneBounds bounds;
    for (std::size_t i = first; i < first + Points::kBlock; i += hn::Lanes(d)) {
      bounds.extend(hn::LoadU(d, points.x() + i), hn::LoadU(d, points.y() + i), hn::LoadU(d, points.z() + i));
    }
    const auto [low, high] = bounds.reduce();
    const Eigen::AlignedBox3f block(Eigen::Vector3f(low.data()), Eigen::Vector3f(high.data()));
    for (const BoxVolume& volume : volumes) {
      if (block.intersects(volume.hull())) mark_volume(points, first, volume, inside);
    }
  }
}

}  // namespace stillmap::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace stillmap {

BoxVolume::BoxVolume(const Box& box, const Vector3& margin)
    : center_(box.center), half_size_((box.size / 2) + margin), cos_(std::cos(box.yaw)), sin_(std::sin(box.yaw)) {
  const double c = std::abs(cos_), s = std::abs(sin_);
  const Vector3 turned((c * half_size_.x()) + (s * half_size_.y()), (s * half_size_.x()) + (c * half_size_.y()),
                       half_size_.z());
  const Vector3 reach = turned + (1e-6 * (center_.cwiseAbs() + turned));
  hull_ = {(center_ - reach).cast<float>(), (center_ + reach).cast<float>()};
}

HWY_EXPORT(mark_blocks);

void mark_inside(const Points& points, IndexRange blocks, std::span<const BoxVolume> volumes, std::uint16_t* inside) {
  HWY_DYNAMIC_DISPATCH(mark_blocks)(points, blocks, volumes, inside);
}

}  // namespace stillmap
#endif

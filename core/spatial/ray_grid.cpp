#include "core/spatial/ray_grid.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/spatial/ray_grid.cpp"
#include <hwy/foreach_target.h>

#include "core/base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace stillmap::HWY_NAMESPACE {

void sample_ray(const Eigen::Vector3f& first, const Eigen::Vector3f& step, std::size_t count,
                const Eigen::Vector2i& strides, const RayGrid::Floor& floor, std::uint32_t* addresses) {
  const Floats d;
  const hn::RebindToUnsigned<Floats> du;
  const auto first_x = splat(first.x()), first_y = splat(first.y()), first_z = splat(first.z());
  const auto step_x = splat(step.x()), step_y = splat(step.y()), step_z = splat(step.z());
  const auto x_stride = hn::Set(Ints(), strides.x()), y_stride = hn::Set(Ints(), strides.y());
  const auto last = splat(static_cast<float>(count - 1));
  const auto whole = [](FloatVec value) HWY_ATTR { return round_small(hn::Floor(value)); };
  const bool has_floor = !floor.heights.empty();
  auto sample = hn::Iota(d, 0);
  for (std::size_t i = 0; i < count;
       i += hn::Lanes(d), sample = hn::Add(sample, splat(static_cast<float>(hn::Lanes(d))))) {
    const auto k = lower(last, sample);  // spare lanes repeat the last sample, and so stay on the grid
    const auto x = hn::Add(first_x, hn::Mul(step_x, k));
    const auto y = hn::Add(first_y, hn::Mul(step_y, k));
    const auto z = hn::Add(first_z, hn::Mul(step_z, k));
    auto address = hn::Add(hn::Add(hn::Mul(whole(y), y_stride), hn::Mul(whole(x), x_stride)), whole(z));
    if (has_floor) {
      const auto column = whole(hn::Add(hn::Mul(x, splat(floor.cells_per_voxel)), splat(floor.first_cell.x())));
      const auto row = whole(hn::Add(hn::Mul(y, splat(floor.cells_per_voxel)), splat(floor.first_cell.y())));
      hn::StoreU(hn::BitCast(du, hn::Add(hn::Mul(row, hn::Set(Ints(), floor.columns)), column)), du, addresses + i);
      address =
          hn::IfThenElseZero(hn::RebindMask(Ints(), hn::Gt(z, gather(floor.heights.data(), addresses + i))), address);
    }
    hn::StoreU(hn::BitCast(du, address), du, addresses + i);
  }
}

}  // namespace stillmap::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace stillmap {

HWY_EXPORT(sample_ray);

bool RayGrid::reset(const Bounds& region, double voxel_size) {
  constexpr int kBorder = 2;  // one voxel for float32 rounding, and one for neighbours
  voxel_size_ = voxel_size;
  floor_.heights.clear();
  const Vector3 extent = (region.sizes() / voxel_size).array() + 2 + (2 * kBorder);
  const double farthest = std::max(region.min().cwiseAbs().maxCoeff(), region.max().cwiseAbs().maxCoeff());
  if (extent.prod() > std::numeric_limits<std::int32_t>::max() || farthest / voxel_size >= kMaxVoxelIndex) return false;
  low_ = voxel_of(region.min(), voxel_size) - Voxel::Constant(kBorder);
  counts_ = voxel_of(region.max(), voxel_size) + Voxel::Constant(kBorder + 1) - low_;
  x_stride_ = static_cast<std::uint32_t>(counts_.z());
  y_stride_ = x_stride_ * static_cast<std::uint32_t>(counts_.x());
  return true;
}

bool RayGrid::is_surrounded(std::uint32_t address, const BitVolume& first, const BitVolume& second) const {
  std::uint64_t all_columns = 0b111;
  for (const std::uint32_t row : {address, address - y_stride_, address + y_stride_}) {
    for (const std::uint32_t column : {row, row - x_stride_, row + x_stride_})
      all_columns &= first.bits_from(column - 1) | second.bits_from(column - 1);
    if (all_columns != 0b111) return false;
  }
  return true;
}

void RayGrid::reject_below(const GroundGrid& ground, double margin) {
  const Vector3 corner = low_.cast<double>() * voxel_size_;
  const Eigen::Vector2i low = voxel_of(corner, GroundGrid::kCell).head<2>();
  const Eigen::Vector2i high = voxel_of((low_ + counts_).cast<double>() * voxel_size_, GroundGrid::kCell).head<2>();
  floor_.columns = high.x() - low.x() + 1;
  floor_.cells_per_voxel = static_cast<float>(voxel_size_ / GroundGrid::kCell);
  floor_.first_cell = (corner.head<2>() / GroundGrid::kCell - low.cast<double>()).cast<float>();
  floor_.heights.clear();
  for (int y = low.y(); y <= high.y(); ++y) {
    for (int x = low.x(); x <= high.x(); ++x) {
      floor_.heights.push_back(static_cast<float>((ground.height({x, y}) + margin - corner.z()) / voxel_size_));
    }
  }
}

std::span<const std::uint32_t> RayGrid::addresses(const RaySamples& samples) {
  if (addresses_.size() < Points::padded(samples.count)) addresses_.resize(Points::padded(samples.count));
  const Eigen::Vector3f first = (samples.first / voxel_size_ - low_.cast<double>()).cast<float>();
  const Eigen::Vector2i strides(static_cast<int>(x_stride_), static_cast<int>(y_stride_));
  HWY_DYNAMIC_DISPATCH(sample_ray)(first, (samples.step / voxel_size_).cast<float>(), samples.count, strides, floor_,
                                   addresses_.data());
  return {addresses_.data(), samples.count};
}

}  // namespace stillmap
#endif

#include "core/view/kernels.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/view/kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace stillmap::HWY_NAMESPACE {
namespace {

using Words = hn::RebindToUnsigned<Floats>;
using WordVec = hn::Vec<Words>;

HWY_INLINE FloatVec row_at(const Rows& rows, int row, const float* x, const float* y, const float* z) {
  const Floats d;
  const auto xy = hn::Add(hn::Mul(splat(rows(row, 0)), hn::LoadU(d, x)), hn::Mul(splat(rows(row, 1)), hn::LoadU(d, y)));
  return hn::Add(xy, hn::Add(hn::Mul(splat(rows(row, 2)), hn::LoadU(d, z)), splat(rows(row, 3))));
}

/// Moves bits 0, 1 and 2 to 0, 3 and 6.
HWY_INLINE WordVec spread_bits(WordVec index) {
  const Words d;
  return hn::Or(hn::And(hn::Mul(hn::And(index, hn::Set(d, 5)), hn::Set(d, 0b10001)), hn::Set(d, 0b1000001)),
                hn::ShiftLeft<2>(hn::And(index, hn::Set(d, 2))));
}

}  // namespace

void locate_voxels_kernel(const Piece& piece, const Rows& to_voxels, std::uint32_t* HWY_RESTRICT blocks,
                          std::uint32_t* HWY_RESTRICT voxels) {
  const Words d;
  const Points& points = piece.scan->points;
  const float *x = points.x() + piece.points.begin, *y = points.y() + piece.points.begin;
  const float* z = points.z() + piece.points.begin;
  for (std::size_t i = 0, count = piece.points.size(); i < count; i += hn::Lanes(d)) {
    auto block = hn::Zero(d), voxel = hn::Zero(d);
    for (int axis = 0; axis < 3; ++axis) {
      const auto index = hn::BitCast(d, round_small(row_at(to_voxels, axis, x + i, y + i, z + i)));
      block = hn::Mul(hn::Add(block, hn::ShiftRight<3>(index)), hn::Set(d, 0x9E3779B1U));
      voxel = hn::Or(hn::ShiftLeft<1>(voxel), spread_bits(index));
    }
    hn::StoreU(block, d, blocks + i);
    hn::StoreU(voxel, d, voxels + i);
  }
}

void prioritise_kernel(const Piece& piece, const Rows& to_clip, const std::uint8_t* HWY_RESTRICT levels,
                       std::uint8_t* HWY_RESTRICT priorities) {
  // A float's exponent and three leading bits count eighths of an octave, as levels do.
  constexpr int kToLevel = 20;
  const Ints d;
  const hn::Rebind<std::uint8_t, Ints> bytes;
  const auto reference = hn::Set(d, std::bit_cast<std::int32_t>(kReferenceDepth) >> kToLevel);
  const Points& points = piece.scan->points;
  const float *x = points.x() + piece.points.begin, *y = points.y() + piece.points.begin;
  const float* z = points.z() + piece.points.begin;
  for (std::size_t i = 0, count = piece.points.size(); i < count; i += hn::Lanes(d)) {
    const auto depth = row_at(to_clip, 2, x + i, y + i, z + i);
    const auto in_view = hn::And(hn::Lt(hn::Abs(row_at(to_clip, 0, x + i, y + i, z + i)), depth),
                                 hn::Lt(hn::Abs(row_at(to_clip, 1, x + i, y + i, z + i)), depth));
    const auto nearness = hn::Sub(reference, hn::ShiftRight<kToLevel>(hn::BitCast(d, depth)));
    const auto priority = hn::Add(hn::PromoteTo(d, hn::LoadU(bytes, levels + i)), nearness);
    const auto bounded = hn::Clamp(priority, hn::Set(d, 1), hn::Set(d, kMaxPriority));
    hn::StoreU(hn::DemoteTo(bytes, hn::IfThenElseZero(hn::RebindMask(d, in_view), bounded)), bytes, priorities + i);
  }
}

}  // namespace stillmap::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace stillmap {

HWY_EXPORT(locate_voxels_kernel);
void locate_voxels(const Piece& piece, const Rows& to_voxels, std::uint32_t* blocks, std::uint32_t* voxels) {
  HWY_DYNAMIC_DISPATCH(locate_voxels_kernel)(piece, to_voxels, blocks, voxels);
}

HWY_EXPORT(prioritise_kernel);
void prioritise(const Piece& piece, const Rows& to_clip, const std::uint8_t* levels, std::uint8_t* priorities) {
  HWY_DYNAMIC_DISPATCH(prioritise_kernel)(piece, to_clip, levels, priorities);
}

}  // namespace stillmap
#endif

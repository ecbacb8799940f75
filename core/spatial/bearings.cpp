#include "core/spatial/bearings.h"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/spatial/bearings.cpp"
#include <hwy/foreach_target.h>

#include "core/base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace stillmap::HWY_NAMESPACE {

/// The angle, within a right angle of zero, whose half has this tangent. Hastings' polynomial: off by under 4e-6.
HWY_INLINE FloatVec from_half_tangent(FloatVec t) {
  const auto t2 = hn::Mul(t, t);
  const auto t4 = hn::Mul(t2, t2);
  const auto pair = [&](float even, float odd)
                        HWY_ATTR { return hn::Add(splat(2 * even), hn::Mul(splat(2 * odd), t2)); };
  const auto high = hn::Add(pair(0.19354346F, -0.11643287F), hn::Mul(pair(0.05265332F, -0.01172120F), t4));
  return hn::Mul(t, hn::Add(pair(0.99997726F, -0.33262347F), hn::Mul(high, t4)));
}

HWY_INLINE FloatVec azimuth_of(FloatVec x, FloatVec y, FloatVec ground_distance) {
  const Floats d;
  const auto ahead = from_half_tangent(hn::Div(y, hn::Add(ground_distance, hn::Abs(x))));
  const auto behind = hn::BitCast(d, hn::BroadcastSignBit(hn::BitCast(Ints(), x)));
  const auto half_turn = hn::Or(splat(std::numbers::pi_v<float>), hn::And(y, hn::SignBit(d)));
  return hn::Add(hn::Xor(ahead, hn::And(x, hn::SignBit(d))), hn::And(behind, half_turn));
}

template <bool Spherical>
HWY_INLINE void take_bearings(const PointBlock& block, const Eigen::Vector3f& shift, float limit, Bearings& out) {
  const Floats d;
  const auto shift_x = splat(shift.x()), shift_y = splat(shift.y()), shift_z = splat(shift.z());
  for (std::size_t i = 0; i < kBlock; i += hn::Lanes(d)) {
    const auto x = hn::Add(hn::Load(d, &block.x[i]), shift_x);
    const auto y = hn::Add(hn::Load(d, &block.y[i]), shift_y);
    const auto z = hn::Add(hn::Load(d, &block.z[i]), shift_z);
    const auto ground_squared = hn::Add(hn::Mul(x, x), hn::Mul(y, y));
    const auto ground = hn::Sqrt(ground_squared);
    hn::Store(azimuth_of(x, y, ground), d, &out.azimuth[i]);
    if constexpr (Spherical) {
      const auto range = hn::Sqrt(hn::Add(ground_squared, hn::Mul(z, z)));
      hn::Store(from_half_tangent(hn::Div(z, hn::Add(ground, range))), d, &out.vertical[i]);
      hn::Store(hn::Or(range, hn::VecFromMask(d, hn::Gt(range, splat(limit)))), d, &out.distance[i]);
    } else {
      hn::Store(z, d, &out.vertical[i]);
      hn::Store(hn::Or(ground, hn::VecFromMask(d, hn::Gt(z, splat(limit)))), d, &out.distance[i]);
    }
  }
}

void spherical_bearings(const PointBlock& block, const Eigen::Vector3f& shift, float limit, Bearings& out) {
  take_bearings<true>(block, shift, limit, out);
}

void cylindrical_bearings(const PointBlock& block, const Eigen::Vector3f& shift, float limit, Bearings& out) {
  take_bearings<false>(block, shift, limit, out);
}

class AxisCutter {
 public:
  HWY_INLINE explicit AxisCutter(const CellAxis& axis)
      : scale_(splat(static_cast<float>(axis.scale))),
        offset_(splat(static_cast<float>(axis.offset - 0.5))),
        sure_within_(splat(static_cast<float>(0.5 - (axis.error * axis.scale)))) {}

  struct Cut {
    FloatVec step;
    hn::Mask<Floats> sure;
  };

  [[nodiscard]] HWY_INLINE Cut cut(FloatVec value) const {
    const auto centred = hn::Add(hn::Mul(value, scale_), offset_);
    const auto step = hn::Round(centred);
    return {step, hn::Lt(hn::Abs(hn::Sub(centred, step)), sure_within_)};
  }

 private:
  FloatVec scale_, offset_, sure_within_;
};

void find_cells(const Cells::Table& table, const Lanes<float>& row_values, const Bearings& bearings, Cells& cells) {
  const Floats d;
  const hn::RebindToUnsigned<Floats> du;
  const AxisCutter rows(table.row), columns(table.column);
  const auto row_count = splat(static_cast<float>(table.rows));
  const auto column_count = hn::Set(Ints(), static_cast<std::int32_t>(table.columns));
  const auto outside = hn::Set(du, table.rows * table.columns);
  std::size_t unsure_count = 0;
  for (std::size_t i = 0; i < kBlock; i += hn::Lanes(d)) {
    const auto row = rows.cut(hn::Load(d, &row_values[i]));
    const auto column = columns.cut(hn::Load(d, &bearings.azimuth[i]));
    const auto distance = hn::Load(d, &bearings.distance[i]);
    const auto present = hn::Eq(distance, distance);
    // Rows before the table give a negative index, which is huge when unsigned.
    const auto inside = hn::And(present, hn::Lt(row.step, row_count));
    const auto index = hn::Add(hn::Mul(round_small(row.step), column_count), round_small(column.step));
    hn::Store(hn::Min(hn::BitCast(du, or_nan(inside, hn::BitCast(d, index))), outside), du, &cells.index[i]);

    const auto unsure = hn::AndNot(hn::And(row.sure, column.sure), present);
    if (HWY_UNLIKELY(!hn::AllFalse(d, unsure))) {
      const auto lanes = hn::Iota(Ints(), static_cast<std::int32_t>(i));
      unsure_count += hn::CompressStore(lanes, hn::RebindMask(Ints(), unsure), Ints(), &cells.unsure[unsure_count]);
    }
  }
  cells.unsure_count = unsure_count;
}

}  // namespace stillmap::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace stillmap {

HWY_EXPORT(spherical_bearings);
HWY_EXPORT(cylindrical_bearings);
HWY_EXPORT(find_cells);

void Bearings::spherical(const PointBlock& block, const Vector3& origin, double max_distance) {
  HWY_DYNAMIC_DISPATCH(spherical_bearings)(block, (block.origin - origin).cast<float>(),
                                           static_cast<float>(max_distance), *this);
}

void Bearings::cylindrical(const PointBlock& block, const Vector3& origin, double max_height) {
  HWY_DYNAMIC_DISPATCH(cylindrical_bearings)(block, (block.origin - origin).cast<float>(),
                                             static_cast<float>(max_height), *this);
}

void Cells::find(const Table& table, const Lanes<float>& row_values, const Bearings& bearings) {
  HWY_DYNAMIC_DISPATCH(find_cells)(table, row_values, bearings, *this);
}

}  // namespace stillmap
#endif

#include "core/spatial/bearings.h"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/spatial/bearings.cpp"
#include <hwy/foreach_target.h>

#include "core/base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace stillmap::HWY_NAMESPACE {

constexpr float kEighthTurn = std::numbers::pi_v<float> / 4;

// Minimax fits in odd powers. The first is off by 1.7e-6 for tangents up to 1, the second by 4e-7 for sines up to 0.5.
constexpr std::array kArcTangent{0.99997722, -0.33262279, 0.19354014, -0.11642586, 0.05264665, -0.01171885};
constexpr std::array kArcSine{0.99999284, 0.16703120, 0.07006075, 0.06830732};
constexpr float kMaxSine = 0.5;

/// `scale` times a polynomial in odd powers.
template <std::size_t Terms>
class OddPolynomial {
 public:
  HWY_INLINE OddPolynomial(const std::array<double, Terms>& terms, double scale) {
    for (std::size_t i = 0; i < Terms; ++i) terms_[i] = static_cast<float>(terms[i] * scale);
  }

  HWY_INLINE FloatVec operator()(FloatVec x) const {
    const auto x2 = hn::Mul(x, x), x4 = hn::Mul(x2, x2);
    const auto pair = [&](std::size_t i)
                          HWY_ATTR { return hn::Add(splat(terms_[i]), hn::Mul(splat(terms_[i + 1]), x2)); };
    auto sum = pair(Terms - 2);
    for (std::size_t i = Terms - 2; i > 0; i -= 2) sum = hn::Add(pair(i - 2), hn::Mul(sum, x4));
    return hn::Mul(x, sum);
  }

 private:
  std::array<float, Terms> terms_;
};

/// Of the angle from the diagonal to (along, across), both positive.
HWY_INLINE FloatVec tangent_from_diagonal(FloatVec along, FloatVec across) {
  return hn::Div(hn::Sub(across, along), hn::Add(across, along));
}

struct Offsets {
  FloatVec x, y, z;
};

HWY_INLINE Offsets offsets_at(const PointBlock& block, const Eigen::Vector3f& shift, std::size_t i) {
  const Floats d;
  return {hn::Add(hn::Load(d, &block.x[i]), splat(shift.x())), hn::Add(hn::Load(d, &block.y[i]), splat(shift.y())),
          hn::Add(hn::Load(d, &block.z[i]), splat(shift.z()))};
}

HWY_INLINE FloatVec ground_squared(const Offsets& p) { return hn::Add(hn::Mul(p.x, p.x), hn::Mul(p.y, p.y)); }

class AzimuthWriter {
 public:
  HWY_INLINE explicit AzimuthWriter(Bearings& out) : out_(out) {}

  HWY_INLINE void store(const Offsets& p, std::size_t i) const {
    const auto sign_x = hn::And(p.x, sign_bit_), sign_y = hn::And(p.y, sign_bit_);
    const auto tangent = tangent_from_diagonal(hn::Add(hn::Xor(p.x, sign_x), tiny_), hn::Xor(p.y, sign_y));
    hn::Store(hn::Xor(tangent, hn::Xor(sign_x, sign_y)), Floats(), &out_.tangent[i]);
    hn::Store(hn::Xor(hn::Sub(quarter_turn_, hn::Xor(eighth_turn_, sign_x)), sign_y), Floats(), &out_.diagonal[i]);
  }

 private:
  Bearings& out_;
  FloatVec sign_bit_ = loop_constant(-0.0F);
  FloatVec tiny_ = loop_constant(1e-30F);  // so that straight up has an azimuth too
  FloatVec eighth_turn_ = loop_constant(kEighthTurn), quarter_turn_ = loop_constant(2 * kEighthTurn);
};

HWY_INLINE FloatVec nan_if_over(FloatVec value, FloatVec tested, float limit) {
  return hn::Or(value, hn::VecFromMask(Floats(), hn::Gt(tested, splat(limit))));
}

void spherical_bearings(const PointBlock& block, const Eigen::Vector3f& shift, float limit, Bearings& out) {
  const Floats d;
  const Eigen::Vector3f by = shift.eval();  // a copy, which the stores cannot alias
  const AzimuthWriter azimuths(out);
  auto steepest = hn::Zero(d);
  for (std::size_t i = 0; i < kBlock; i += hn::Lanes(d)) {
    const Offsets p = offsets_at(block, by, i);
    const auto range = hn::Sqrt(hn::Add(ground_squared(p), hn::Mul(p.z, p.z)));
    const auto sine = hn::Div(p.z, range);
    azimuths.store(p, i);
    hn::Store(sine, d, &out.vertical[i]);
    hn::Store(nan_if_over(range, range, limit), d, &out.distance[i]);
    steepest = higher(steepest, hn::Mul(sine, sine));
  }
  out.rows = Bearings::Rows::kSineOfElevation;
  if (hn::AllTrue(d, hn::Le(steepest, splat(kMaxSine * kMaxSine)))) return;

  out.rows = Bearings::Rows::kElevation;
  const OddPolynomial arc_tangent(kArcTangent, 1);
  for (std::size_t i = 0; i < kBlock; i += hn::Lanes(d)) {
    const Offsets p = offsets_at(block, by, i);
    const auto tangent = tangent_from_diagonal(hn::Sqrt(ground_squared(p)), hn::Abs(p.z));
    hn::Store(hn::CopySign(hn::Add(splat(kEighthTurn), arc_tangent(tangent)), p.z), d, &out.vertical[i]);
  }
}

void cylindrical_bearings(const PointBlock& block, const Eigen::Vector3f& shift, float limit, Bearings& out) {
  const Floats d;
  const Eigen::Vector3f by = shift.eval();  // a copy, which the stores cannot alias
  const AzimuthWriter azimuths(out);
  for (std::size_t i = 0; i < kBlock; i += hn::Lanes(d)) {
    const Offsets p = offsets_at(block, by, i);
    azimuths.store(p, i);
    hn::Store(p.z, d, &out.vertical[i]);
    hn::Store(nan_if_over(hn::Sqrt(ground_squared(p)), p.z, limit), d, &out.distance[i]);
  }
  out.rows = Bearings::Rows::kDistance;
}

/// `scaled_row(i)` gives the row's quantity times its scale.
template <class ScaledRow>
HWY_INLINE void find_cells_by(const Cells::Table& table, const Bearings& bearings, Cells& cells,
                              const ScaledRow& scaled_row) {
  const Floats d;
  const hn::RebindToUnsigned<Floats> du;
  const auto narrow = [](double value) HWY_ATTR { return splat(static_cast<float>(value)); };
  const OddPolynomial from_diagonal(kArcTangent, table.column.scale);
  const auto column_scale = narrow(table.column.scale), columns = narrow(table.columns);
  // Half a step less, so that rounding gives the step, and the distance from it tells how near an edge is.
  const auto row_offset = narrow(table.row.offset - 0.5), column_offset = narrow(table.column.offset - 0.5);
  const auto sure_within =
      narrow(0.5 - std::max(table.row.error * table.row.scale, table.column.error * table.column.scale));
  const auto magic = loop_constant(8388608.0F);  // 2^23: adding it leaves a whole number in the low bits
  const auto outside = hn::Set(du, table.rows * table.columns);
  Lanes<float> unrounded_columns;
  for (std::size_t i = 0; i < kBlock; i += hn::Lanes(d)) {
    const auto diagonal = hn::Add(hn::Mul(hn::Load(d, &bearings.diagonal[i]), column_scale), column_offset);
    hn::Store(hn::Add(diagonal, from_diagonal(hn::Load(d, &bearings.tangent[i]))), d, &unrounded_columns[i]);
  }

  Lanes<float> off_centre;
  auto farthest = hn::Zero(d);
  for (std::size_t i = 0; i < kBlock; i += hn::Lanes(d)) {
    const auto row = hn::Add(scaled_row(i), row_offset);
    const auto column = hn::Load(d, &unrounded_columns[i]);
    const auto whole_row = hn::Round(row), whole_column = hn::Round(column);
    // NaN and rows before the table come out huge when unsigned.
    const auto index = hn::BitCast(du, hn::Add(hn::Add(hn::Mul(whole_row, columns), whole_column), magic));
    hn::Store(hn::Min(hn::Sub(index, hn::BitCast(du, magic)), outside), du, &cells.index[i]);
    const auto off = higher(hn::Abs(hn::Sub(row, whole_row)), hn::Abs(hn::Sub(column, whole_column)));
    hn::Store(off, d, &off_centre[i]);
    farthest = higher(farthest, off);
  }

  cells.unsure_count = 0;
  if (hn::AllTrue(d, hn::Le(farthest, sure_within))) return;
  for (std::size_t i = 0; i < kBlock; i += hn::Lanes(d)) {
    const auto unsure = hn::RebindMask(Ints(), hn::Gt(hn::Load(d, &off_centre[i]), sure_within));
    if (hn::AllFalse(Ints(), unsure)) continue;
    cells.unsure_count += hn::CompressStore(hn::Iota(Ints(), static_cast<std::int32_t>(i)), unsure, Ints(),
                                            &cells.unsure[cells.unsure_count]);
  }
}

void find_cells(const Cells::Table& table, const Bearings& bearings, Cells& cells) {
  if (bearings.rows == Bearings::Rows::kSineOfElevation) {
    const OddPolynomial arc_sine(kArcSine, table.row.scale);
    find_cells_by(table, bearings, cells,
                  [&](std::size_t i) HWY_ATTR { return arc_sine(hn::Load(Floats(), &bearings.vertical[i])); });
  } else {
    const float* const values =
        (bearings.rows == Bearings::Rows::kDistance ? bearings.distance : bearings.vertical).data();
    const auto scale = splat(static_cast<float>(table.row.scale));
    find_cells_by(table, bearings, cells,
                  [&](std::size_t i) HWY_ATTR { return hn::Mul(hn::Load(Floats(), values + i), scale); });
  }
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

void Cells::find(const Table& table, const Bearings& bearings) {
  HWY_DYNAMIC_DISPATCH(find_cells)(table, bearings, *this);
}

}  // namespace stillmap
#endif

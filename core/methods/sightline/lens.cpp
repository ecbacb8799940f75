#include "core/methods/sightline/lens.h"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/methods/sightline/lens.cpp"
#include <hwy/foreach_target.h>

#include "core/spatial/return_limits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace stillmap::HWY_NAMESPACE {

void project_block(const sightline::Lens& lens, const Points& points, std::size_t first,
                   const sightline::Transform& to_sensor, int first_row, int row_count, sightline::Projection& out) {
  const Floats d;
  const sightline::Transform m = to_sensor / sightline::kRangeUnit;
  const float *const px = points.x() + first, *const py = points.y() + first, *const pz = points.z() + first;
  Lanes<float> xs, ys, zs;
  for (std::size_t i = 0; i < kBlock; i += hn::Lanes(d)) {
    const auto x = hn::LoadU(d, px + i), y = hn::LoadU(d, py + i), z = hn::LoadU(d, pz + i);
    const auto axis = [&](int r) HWY_ATTR {
      return hn::Add(hn::Add(hn::Mul(splat(m(r, 0)), x), hn::Mul(splat(m(r, 1)), y)),
                     hn::Add(hn::Mul(splat(m(r, 2)), z), splat(m(r, 3))));
    };
    hn::Store(axis(0), d, &xs[i]);
    hn::Store(axis(1), d, &ys[i]);
    hn::Store(axis(2), d, &zs[i]);
  }

  const auto columns = static_cast<float>(lens.columns), half_rows = static_cast<float>(lens.rows - 1) / 2;
  const auto magic = loop_constant(12582912.0F);  // 1.5 * 2^23: adding it rounds to a whole number
  const auto zero = hn::Zero(d), last_row = splat(static_cast<float>(row_count - 1));
  const auto level_row = splat(half_rows - static_cast<float>(first_row));
  for (std::size_t i = 0; i < kBlock; i += hn::Lanes(d)) {
    const auto z = hn::Load(d, &zs[i]);
    const auto range = hn::Sqrt(squared_length(hn::Load(d, &xs[i]), hn::Load(d, &ys[i]), z));
    const auto row = higher(zero, lower(last_row, hn::Add(hn::Mul(hn::Div(z, range), splat(half_rows)), level_row)));
    hn::Store(range, d, &out.range[i]);
    hn::Store(hn::Mul(hn::Sub(hn::Add(row, magic), magic), splat(columns)), d, &zs[i]);
  }

  const float eighth = (columns - 1) / 8;  // of a turn
  const auto sign_bit = loop_constant(-0.0F);
  const auto linear = splat(1.235F * eighth), cubic = splat(0.235F * eighth);
  for (std::size_t i = 0; i < kBlock; i += hn::Lanes(d)) {
    const auto x = hn::Load(d, &xs[i]), y = hn::Load(d, &ys[i]);
    const auto tangent = hn::Div(hn::Sub(hn::Abs(y), hn::Abs(x)), hn::Add(hn::Abs(y), hn::Abs(x)));
    const auto from_diagonal = hn::Mul(tangent, hn::Sub(linear, hn::Mul(cubic, hn::Mul(tangent, tangent))));
    const auto from_side = hn::Xor(hn::Sub(from_diagonal, splat(eighth)), hn::And(x, sign_bit));
    const auto azimuth = hn::Xor(hn::Add(from_side, splat(2 * eighth)), hn::And(y, sign_bit));
    const auto pixel = higher(zero, hn::Add(hn::Load(d, &zs[i]), hn::Add(azimuth, splat(4 * eighth))));
    const auto whole = hn::Sub(hn::BitCast(Ints(), hn::Add(pixel, magic)), hn::BitCast(Ints(), magic));
    hn::Store(whole, Ints(), reinterpret_cast<std::int32_t*>(&out.pixel[i]));
  }
}

}  // namespace stillmap::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace stillmap {

HWY_EXPORT(project_block);

sightline::Lens::Lens(const SensorProfile& sensor) {
  constexpr int kVector = 32;
  // A pixel is a little wider than the step between returns, and thin enough to keep neighbouring beams apart.
  const double width = std::clamp(1.5 * sensor.azimuth_step, 0.25, 5.0);
  const double height = std::clamp(0.4 * sensor.beam_gap, 0.15, 0.4);
  beam_gap = sensor.beam_gap * kDegree;
  columns = static_cast<int>(360 / width) / kVector * kVector;
  rows = static_cast<int>(2 / (height * kDegree));
  rows_to_next_beam = static_cast<int>(std::ceil(2 * std::max(sensor.beam_gap, height) / height));
  rows_to_look_down = std::max(rows_to_next_beam, static_cast<int>(10 / height));
}

void sightline::Lens::project(const Points& points, std::size_t block, const Transform& to_sensor, int first_row,
                              int row_count, Projection& out) const {
  HWY_DYNAMIC_DISPATCH(project_block)(*this, points, block * kBlock, to_sensor, first_row, row_count, out);
}

}  // namespace stillmap
#endif

// What every Highway kernel shares. Included once per instruction set, hence the toggling guard.
#if defined(STILLMAP_SIMD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STILLMAP_SIMD_INL_H
#undef STILLMAP_SIMD_INL_H
#else
#define STILLMAP_SIMD_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>
#include <limits>
#include <utility>

HWY_BEFORE_NAMESPACE();
namespace stillmap::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::ScalableTag<float>;
using Ints = hn::RebindToSigned<Floats>;
using Doubles = hn::ScalableTag<double>;
using FloatVec = hn::Vec<Floats>;
using IntVec = hn::Vec<Ints>;

HWY_INLINE FloatVec splat(float value) { return hn::Set(Floats(), value); }

/// A constant to make before a loop. V8 builds a literal vector anew on every pass, so this hides that it is one.
HWY_INLINE FloatVec loop_constant(float value) {
#if HWY_ARCH_WASM
  const volatile float hidden = value;
  return splat(hidden);
#else
  return splat(value);
#endif
}

/// NaN where `keep` is false.
HWY_INLINE FloatVec or_nan(hn::Mask<Floats> keep, FloatVec value) {
  return hn::Or(value, hn::VecFromMask(Floats(), hn::Not(keep)));
}

// `so_far` where `value` is NaN. Highway's Min and Max leave that to the instruction set.
#if HWY_ARCH_WASM && HWY_TARGET == HWY_WASM
template <class V>
HWY_INLINE V lower(V so_far, V value) {
  return {wasm_f32x4_pmin(so_far.raw, value.raw)};
}
HWY_INLINE FloatVec higher(FloatVec so_far, FloatVec value) { return {wasm_f32x4_pmax(so_far.raw, value.raw)}; }
#elif HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE2
template <class V>
HWY_INLINE V lower(V so_far, V value) {
  return hn::Min(value, so_far);
}
HWY_INLINE FloatVec higher(FloatVec so_far, FloatVec value) { return hn::Max(value, so_far); }
#else
template <class V>
HWY_INLINE V lower(V so_far, V value) {
  return hn::IfThenElse(hn::Lt(value, so_far), value, so_far);
}
HWY_INLINE FloatVec higher(FloatVec so_far, FloatVec value) {
  return hn::IfThenElse(hn::Gt(value, so_far), value, so_far);
}
#endif

/// The nearest integer, for magnitudes under 2^22. WebAssembly's own conversion takes six instructions.
HWY_INLINE IntVec round_small(FloatVec value) {
  const auto magic = splat(12582912.0F);  // 1.5 * 2^23: adding it leaves the integer in the low bits
  return hn::Sub(hn::BitCast(Ints(), hn::Add(value, magic)), hn::BitCast(Ints(), magic));
}

/// table[indices[lane]]. WebAssembly has no gather, and loading lanes straight from memory beats Highway's stand-in.
HWY_INLINE FloatVec gather(const float* table, const std::uint32_t* indices) {
#if HWY_ARCH_WASM && HWY_TARGET == HWY_WASM
  v128_t values = wasm_v128_load32_zero(table + indices[0]);
  values = wasm_v128_load32_lane(table + indices[1], values, 1);
  values = wasm_v128_load32_lane(table + indices[2], values, 2);
  return {wasm_v128_load32_lane(table + indices[3], values, 3)};
#else
  return hn::GatherIndex(Floats(), table, hn::LoadU(Ints(), reinterpret_cast<const std::int32_t*>(indices)));
#endif
}

/// A running bounding box that ignores NaN.
struct LaneBounds {
  static constexpr float kInfinity = std::numeric_limits<float>::infinity();
  FloatVec low_x = splat(kInfinity), low_y = low_x, low_z = low_x;
  FloatVec high_x = splat(-kInfinity), high_y = high_x, high_z = high_x;

  HWY_INLINE LaneBounds() {}  // NOLINT(modernize-use-equals-default): a defaulted one lacks the target attribute

  HWY_INLINE void extend(FloatVec x, FloatVec y, FloatVec z) {
    low_x = lower(low_x, x), low_y = lower(low_y, y), low_z = lower(low_z, z);
    high_x = higher(high_x, x), high_y = higher(high_y, y), high_z = higher(high_z, z);
  }

  [[nodiscard]] HWY_INLINE std::pair<std::array<float, 3>, std::array<float, 3>> reduce() const {
    const Floats d;
    return {{hn::ReduceMin(d, low_x), hn::ReduceMin(d, low_y), hn::ReduceMin(d, low_z)},
            {hn::ReduceMax(d, high_x), hn::ReduceMax(d, high_y), hn::ReduceMax(d, high_z)}};
  }
};

}  // namespace stillmap::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

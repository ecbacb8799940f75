#pragma once

#include <bit>
#include <cstdint>

namespace stillmap::sim {

/// SplitMix64. The standard library's distributions differ between platforms, so these are our own.
/// C++ leaves the order of a call's arguments open: draw at most once in each call, and not beside a branch.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(mix(seed)) {}

  /// An independent stream, which depends only on this one's present state and on `key`.
  template <class Key>
  [[nodiscard]] Random branch(Key key) const {
    return Random(state_ + mix(static_cast<std::uint64_t>(key) + kStep));
  }

  std::uint64_t bits() { return mix(state_ += kStep); }

  /// From 0 up to, but without, 1.
  double uniform() { return static_cast<double>(static_cast<std::int64_t>(bits() >> 11U)) * 0x1p-53; }
  double between(double low, double high) { return low + (high - low) * uniform(); }
  bool chance(double probability) { return uniform() < probability; }

  /// Mean 0 and deviation 1: a binomial of 48 tosses, its steps filled in by the other 16 bits.
  double normal() {
    const std::uint64_t value = bits();
    const double sum = std::popcount(value >> 16U) + (static_cast<int>(value & 0xFFFFU) + 0.5) * 0x1p-16;
    return (sum - 24.5) * 0.287678;  // 1 / sqrt(48 / 4 + 1 / 12)
  }

 private:
  static constexpr std::uint64_t kStep = 0x9E3779B97F4A7C15;

  static constexpr std::uint64_t mix(std::uint64_t value) {
    value = (value ^ (value >> 30U)) * 0xBF58476D1CE4E5B9;
    value = (value ^ (value >> 27U)) * 0x94D049BB133111EB;
    return value ^ (value >> 31U);
  }

  std::uint64_t state_;
};

}  // namespace stillmap::sim

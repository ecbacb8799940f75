#pragma once

#include <algorithm>
#include <limits>

#include "core/base/buffer.h"
#include "core/cloud/geometry.h"

namespace stillmap {

/// Coordinates as three float32 arrays. Each is padded with NaN to a whole number of blocks, so that
/// kernels need no code for a last, partial vector. Points may be non-finite.
class Points {
 public:
  static constexpr std::size_t kBlock = 256;

  static constexpr std::size_t padded(std::size_t count) { return (count + kBlock - 1) / kBlock * kBlock; }

  Points() = default;

  /// The caller fills in the `count` points.
  explicit Points(std::size_t count) : count_(count), values_(3 * padded(count)) {
    for (float* axis : {x(), y(), z()}) {
      std::fill(axis + count, axis + padded(count), std::numeric_limits<float>::quiet_NaN());
    }
  }

  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] std::size_t block_count() const { return padded(count_) / kBlock; }
  [[nodiscard]] std::size_t bytes() const { return values_.size() * sizeof(float); }

  float* x() { return values_.data(); }
  float* y() { return x() + padded(count_); }
  float* z() { return y() + padded(count_); }
  [[nodiscard]] const float* x() const { return values_.data(); }
  [[nodiscard]] const float* y() const { return x() + padded(count_); }
  [[nodiscard]] const float* z() const { return y() + padded(count_); }

  [[nodiscard]] Vector3 operator[](std::size_t i) const { return {x()[i], y()[i], z()[i]}; }

  void set(std::size_t i, const Vector3& point) {
    x()[i] = static_cast<float>(point.x());
    y()[i] = static_cast<float>(point.y());
    z()[i] = static_cast<float>(point.z());
  }

 private:
  std::size_t count_ = 0;
  Buffer<float> values_;
};

}  // namespace stillmap

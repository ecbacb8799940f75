#pragma once

#include <ankerl/unordered_dense.h>

#include <array>

#include "core/cloud/geometry.h"

namespace stillmap {

/// Admits the first point in each voxel of a grid that is anchored at the origin. Unlike VoxelSet's, its indices reach
/// UTM coordinates in millimetres.
class VoxelThinner {
 public:
  static constexpr double kSmallest = 1e-6;

  explicit VoxelThinner(double size) : size_(size) {}

  /// The point must have a position.
  bool admit(const Vector3& point) {
    Cube cube{};
    unsigned bit = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const auto index = static_cast<std::int64_t>(std::floor(point[axis] / size_));
      cube[axis] = index >> 2;
      bit = 4 * bit + static_cast<unsigned>(index & 3);
    }
    if (last_occupied_ == nullptr || ((cube[0] ^ last_[0]) | (cube[1] ^ last_[1]) | (cube[2] ^ last_[2])) != 0) {
      last_occupied_ = &cubes_[cube];
      last_ = cube;
    }
    std::uint64_t& occupied = *last_occupied_;
    const bool is_first = ((occupied >> bit) & 1U) == 0;
    occupied |= std::uint64_t{1} << bit;
    return is_first;
  }

 private:
  using Cube = std::array<std::int64_t, 3>;  // of 4 x 4 x 4 voxels

  struct Hash {
    std::uint64_t operator()(const Cube& cube) const {
      const auto bits = [&](int axis) { return static_cast<std::uint64_t>(cube[axis]); };
      return bits(0) + (bits(1) << 22U) + (bits(2) << 44U);  // the map mixes it
    }
  };

  double size_;
  ankerl::unordered_dense::map<Cube, std::uint64_t, Hash> cubes_;
  Cube last_{};  // neighbours in a scan mostly share theirs
  std::uint64_t* last_occupied_ = nullptr;
};

}  // namespace stillmap

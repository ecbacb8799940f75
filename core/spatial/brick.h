#pragma once

#include <bit>
#include <span>

#include "core/spatial/voxel.h"

namespace stillmap {

/// Calls `visit` with the position of each set bit, lowest first.
template <class Visit>
void for_each_bit(std::uint64_t bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<std::uint32_t>(std::countr_zero(bits)));
}

/// A cube of 4 x 4 x 4 voxels, a bit for each.
struct Brick {
  static constexpr std::uint32_t kVoxels = 64;

  Voxel corner;  // the lowest
  std::uint64_t occupied = 0;

  static Voxel corner_of(const Voxel& voxel) { return {voxel.x() & ~3, voxel.y() & ~3, voxel.z() & ~3}; }
  static std::uint32_t bit_of(const Voxel& voxel) {
    return static_cast<std::uint32_t>((voxel.x() & 3) | (voxel.y() & 3) << 2 | (voxel.z() & 3) << 4);
  }

  /// The same for all voxels of a brick. It repeats every 2^25 voxels across and 2^20 up: at 1 cm, 335 km and 10 km.
  static std::uint64_t key_of(const Voxel& voxel) {
    const auto bits = [](int index, unsigned count) {
      return static_cast<std::uint64_t>(index >> 2) & ((std::uint64_t{1} << count) - 1);
    };
    return bits(voxel.x(), 23) | bits(voxel.y(), 23) << 23U | bits(voxel.z(), 18) << 46U;
  }

  [[nodiscard]] Voxel voxel(std::uint32_t bit) const {
    const auto i = static_cast<int>(bit);
    return corner + Voxel(i & 3, (i >> 2) & 3, i >> 4);
  }
};

/// The centres of the occupied voxels, brick by brick and lowest bit first, as a scan with no turn.
/// They are measured from `from`, or else from the first brick.
Scan voxel_centres(std::span<const Brick> bricks, const Vector3& size, const std::optional<Voxel>& from = {});

}  // namespace stillmap

#pragma once

#include <span>
#include <vector>

#include "core/spatial/ground_grid.h"

namespace stillmap {

/// A bit for each address of a RayGrid.
class BitVolume {
 public:
  void reset(std::size_t bits) { words_.assign((bits / 32) + 2, 0); }
  void set(std::uint32_t address) { words_[address / 32] |= 1U << (address % 32); }
  [[nodiscard]] bool test(std::uint32_t address) const { return ((words_[address / 32] >> (address % 32)) & 1U) != 0; }

  /// At least 32 bits, from this address on.
  [[nodiscard]] std::uint64_t bits_from(std::uint32_t address) const {
    return (words_[address / 32] | std::uint64_t{words_[(address / 32) + 1]} << 32U) >> (address % 32);
  }

 private:
  std::vector<std::uint32_t> words_;
};

/// Points at even distances along a ray.
struct RaySamples {
  Vector3 first;  // map frame
  Vector3 step;
  std::size_t count = 0;
};

/// Numbers the voxels round one scan, z fastest, and finds the voxels of samples along its rays.
class RayGrid {
 public:
  /// Covers the region and a border. False if that takes more than 2^31 voxels.
  bool reset(const Bounds& region, double voxel_size);

  [[nodiscard]] std::size_t size() const { return std::size_t{y_stride_} * static_cast<std::size_t>(counts_.y()); }

  /// The voxels that can hold a sample. All their neighbours have addresses too.
  [[nodiscard]] VoxelBox interior() const { return {low_ + Voxel::Ones(), low_ + counts_ - Voxel::Constant(2)}; }

  [[nodiscard]] std::uint32_t address(const Voxel& voxel) const {
    const Eigen::Vector3<std::uint32_t> at = (voxel - low_).cast<std::uint32_t>();
    return (at.y() * y_stride_) + (at.x() * x_stride_) + at.z();
  }

  /// Whether a voxel and its 26 neighbours are each in one of two volumes.
  [[nodiscard]] bool is_surrounded(std::uint32_t address, const BitVolume& first, const BitVolume& second) const;

  /// From now until `reset`, samples no higher than this over the ground get address 0, outside the interior.
  void reject_below(const GroundGrid& ground, double margin);

  /// Each sample's address, valid until the next call. The samples must lie in the region.
  std::span<const std::uint32_t> addresses(const RaySamples& samples);

  /// What the sampling kernel reads. Positions are in voxels from the grid's lowest corner.
  struct Floor {
    std::vector<float> heights;  // by ground cell; empty if nothing is rejected
    std::int32_t columns = 0;
    float cells_per_voxel = 0;
    Eigen::Vector2f first_cell;  // where the corner lies, in cells
  };

 private:
  double voxel_size_ = 1;
  Voxel low_, counts_;
  std::uint32_t x_stride_ = 0, y_stride_ = 0;
  Floor floor_;
  Buffer<std::uint32_t> addresses_;
};

}  // namespace stillmap

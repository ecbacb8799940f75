#pragma once

#include "core/methods/common/voxel_counts.h"

namespace stillmap {

/// Gives each point the evidence for its voxel's centre, which is gathered when the voxel is first met. That evidence
/// must not rest on the rest of the map, so the memo may forget it, and its memory is bounded.
class VoxelMemo {
 public:
  using Judge = std::function<Task<std::vector<Evidence>>(std::vector<ScanPtr>)>;

  VoxelMemo(double voxel_size, std::vector<std::string> channels, const ReturnLimits& limits, ThreadPool& pool,
            std::size_t budget_bytes = std::size_t{128} << 20U);

  Task<std::vector<Evidence>> recall(std::vector<ScanPtr> scans, Judge judge);

 private:
  /// Voxels that are yet to be judged. Their centres are measured from the corner, so that float32 rounds them alike
  /// whichever scans brought them.
  struct Tile {
    Voxel corner;
    std::vector<Brick> bricks;
    std::vector<std::uint32_t> numbers;  // of those bricks in counts_
  };

  std::vector<Tile> add_voxels(const std::vector<ScanPtr>& scans, std::span<const Chunk> chunks);
  Task<> judge_tiles(std::vector<Tile> tiles, Judge judge);

  double size_;
  std::vector<std::string> channels_;
  ReturnLimits limits_;
  ThreadPool& pool_;
  std::size_t budget_bytes_;
  VoxelCounts counts_{VoxelSet(size_)};
  std::vector<VoxelSet> own_ = std::vector(pool_.size(), VoxelSet(size_));  // by thread
};

}  // namespace stillmap

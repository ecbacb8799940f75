#pragma once

#include "core/methods/gdg/frame.h"

namespace stillmap::gdg {

/// Tells the background from the traffic in scans that hold both, by how often each voxel is occupied.
class Persistence {
 public:
  /// One frame's points, grouped at each scale.
  class Sighting {
   public:
    Sighting();
    void group(const Scan& cloud);

   private:
    friend class Persistence;
    std::vector<VoxelGroups> groups_;
    std::vector<std::vector<std::uint32_t>> returns_;  // by scale and group
  };

  explicit Persistence(double share);

  void add(const Sighting& frame);

  /// Leaves out the traffic from the cloud that `frame` grouped. Call it once every frame has been added.
  void keep_background(const Sighting& frame, Scan& cloud) const;

 private:
  struct Tally {
    std::uint32_t frames = 0, returns = 0;
    std::uint16_t first_frame = 0, last_frame = 0;
  };

  struct Scale {
    VoxelSet voxels;
    std::vector<Tally> by_slot;

    /// The voxel must be in the set.
    [[nodiscard]] std::size_t slot(const Voxel& voxel) const {
      return (std::size_t{voxels.find_brick(voxel)} * Brick::kVoxels) + Brick::bit_of(voxel);
    }
  };

  [[nodiscard]] bool persists(const Tally& tally) const;

  double share_;
  std::size_t frames_ = 0;
  std::vector<Scale> scales_;
};

}  // namespace stillmap::gdg

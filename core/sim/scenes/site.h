#pragma once

#include "core/sim/scenes/scenes.h"

namespace stillmap::sim {

/// The gently sloping ground round a fixed sensor. In its coordinates x runs along the road and y to its left.
class Site {
 public:
  static constexpr double kKerbHeight = 0.13;

  /// Within `crowned` metres of the centre line, the road rises towards it.
  Site(Snapshot& snapshot, const Random& layout, double crowned = 0);

  /// The same place, with coordinates turned about the origin or lifted.
  [[nodiscard]] Site turned(double yaw) const;
  [[nodiscard]] Site raised(double height) const;

  /// On the ground. Uprights stay upright.
  [[nodiscard]] Modeller at(double x, double y, double yaw = 0) const;

  /// Covers a rectangle, which must not span the crown or its edge, with a surface `z` above the ground.
  void pave(double from_x, double to_x, double from_y, double to_y, double z, const Material& material) const;

  /// A painted line along x, broken if `gap` is above 0.
  void paint_line(double from_x, double to_x, double y, double gap = 0) const;

  void add_masts(std::span<const Mount> mounts) const;

 private:
  Snapshot* snapshot_;
  Frame frame_;
  double crowned_;
};

/// Maps the sensor's frame to the level frame in which a site's snapshots are built.
Pose mounted_pose(const Random& layout, const Mount& mount);

}  // namespace stillmap::sim

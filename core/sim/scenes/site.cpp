#include "core/sim/scenes/site.h"

#include <cmath>

#include "core/sim/props/materials.h"

namespace stillmap::sim {
namespace {

constexpr double kCrossfall = 0.02;
constexpr int kOwnStream = -1;  // scenes number theirs from 0

struct Terrain {
  double heading;  // off the world's axes, as real walls do not line up with a voxel grid
  double grade;
  double aim;  // no two installations point quite the same way

  explicit Terrain(Random random)
      : heading(random.between(0.1, 0.3)), grade(random.between(0.008, 0.018)), aim(random.between(-0.05, 0.05)) {}

  [[nodiscard]] Frame frame() const {
    Frame slope = Frame::Identity();
    slope(2, 0) = grade;
    return slope.prerotate(Eigen::AngleAxisd(heading, Vector3::UnitZ()));
  }
};

}  // namespace

Site::Site(Snapshot& snapshot, const Random& layout, double crowned)
    : snapshot_(&snapshot), frame_(Terrain(layout.branch(kOwnStream)).frame()), crowned_(crowned) {}

Site Site::turned(double yaw) const {
  Site site = *this;
  site.frame_.rotate(Eigen::AngleAxisd(yaw, Vector3::UnitZ()));
  return site;
}

Site Site::raised(double height) const {
  Site site = *this;
  site.frame_.translate(Vector3(0, 0, height));
  return site;
}

Modeller Site::at(double x, double y, double yaw) const {
  Frame local = Frame::Identity();
  local.translation() = Vector3(x, y, kCrossfall * std::max(0.0, crowned_ - std::abs(y)));
  if (std::abs(y) < crowned_) local(2, 1) = -std::copysign(kCrossfall, y);
  return {*snapshot_, frame_ * local.rotate(Eigen::AngleAxisd(yaw, Vector3::UnitZ()))};
}

void Site::pave(double from_x, double to_x, double from_y, double to_y, double z, const Material& material) const {
  constexpr double kOverlap = 1e-3;  // so that no ray slips through a joint
  const double half = std::abs(to_y - from_y) / 2 + kOverlap;
  at(0, (from_y + to_y) / 2).block({from_x, -half, std::min(z, 0.0) - 0.05}, {to_x, half, z}, material);
}

void Site::paint_line(double from_x, double to_x, double y, double gap) const {
  const double dash = gap > 0 ? gap / 2 : to_x - from_x;
  for (int index = 0; index * (dash + gap) < to_x - from_x; ++index) {
    const double x = from_x + index * (dash + gap);
    pave(x, std::min(x + dash, to_x), y - 0.07, y + 0.07, 0.003, kRoadPaint);
  }
}

void Site::add_masts(std::span<const Mount> mounts) const {
  for (const Mount& mount : mounts) {
    at(mount.position.x(), mount.position.y()).rod({0, 0, -0.2}, {0, 0, mount.position.z() - 0.25}, 0.08, kMetal);
  }
}

Pose mounted_pose(const Random& layout, const Mount& mount) {
  const Terrain terrain(layout.branch(kOwnStream));
  return Pose(Eigen::Translation3d(terrain.frame() * mount.position))
      .rotate(Eigen::AngleAxisd(terrain.heading + terrain.aim + mount.yaw_degrees * kDegree, Vector3::UnitZ()))
      .rotate(Eigen::AngleAxisd(mount.down_degrees * kDegree, Vector3::UnitY()))
      .rotate(Eigen::AngleAxisd(mount.roll_degrees * kDegree, Vector3::UnitX()));
}

}  // namespace stillmap::sim

#include "core/sim/scenes/road.h"

#include <cmath>

namespace stillmap::sim {
namespace {

constexpr double kSection = 10;    // the ground is flat within each
constexpr double kHillScale = 55;  // metres per radian of the hills' wave

Eigen::AngleAxisd turn(double yaw) { return {yaw, Vector3::UnitZ()}; }

}  // namespace

Road::Road(Snapshot& snapshot, Random random, double steepest)
    : snapshot_(&snapshot),
      steepest_(steepest),
      heading_(random.between(0.1, 0.3)),
      phase_(random.between(-1.5, -0.9)) {}

double Road::height(double x) const {
  const auto at_joint = [&](double joint) {
    return steepest_ * kHillScale * (std::sin(joint * kSection / kHillScale + phase_) - std::sin(phase_));
  };
  const double joint = std::floor(x / kSection);
  return std::lerp(at_joint(joint), at_joint(joint + 1), x / kSection - joint);
}

double Road::grade(double x, double span) const { return (height(x + span / 2) - height(x - span / 2)) / span; }

Pose Road::level_pose(double x, double y, double z) const {
  return Pose(turn(heading_)).translate(Vector3(x, y, height(x) + z));
}

Modeller Road::on_slope(double x, double y, double yaw) const {
  Frame shear = Frame::Identity();
  shear(2, 0) = grade(x, 0.01);
  return {*snapshot_, Frame(level_pose(x, y, 0).affine()) * shear.rotate(turn(yaw))};
}

Modeller Road::level(double x, double y, double z, double yaw) const {
  return {*snapshot_, Frame(level_pose(x, y, z).rotate(turn(yaw)).affine())};
}

void Road::pave(double from_x, double to_x, double from_y, double to_y, double z, const Material& material) const {
  for (auto section = static_cast<int>(std::floor(from_x / kSection)); section * kSection < to_x; ++section) {
    const double middle = (section + 0.5) * kSection;
    const double begin = std::max(from_x - middle, -kSection / 2), end = std::min(to_x - middle, kSection / 2);
    constexpr double kOverlap = 1e-3;  // so that no ray slips through a joint
    on_slope(middle, 0).block({begin - kOverlap, from_y, -0.05}, {end + kOverlap, to_y, z}, material);
  }
}

Pose Road::vehicle_pose(double x, double y) const {
  constexpr double kWheelbase = 2.8;
  return level_pose(x, y, 0).rotate(Eigen::AngleAxisd(-std::atan(grade(x, kWheelbase)), Vector3::UnitY()));
}

}  // namespace stillmap::sim

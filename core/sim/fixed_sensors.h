#pragma once

#include <vector>

#include "core/sim/options.h"

namespace stillmap::sim {

/// Poses map the sensor's frame to the site's, which is level with z up.
struct FixedSensor {
  std::string_view name;  // empty unless in a rig
  const SensorModel* model;
  Pose true_pose;      // at rest, and before any knock
  Pose reported_pose;  // a rig's extrinsic; the identity for a lone sensor, which reports none
};

/// In the order of `ScanInfo::sensor`. Empty if the scene's sensor travels.
/// Throws UsageError if the options name a sensor for a rig.
std::vector<FixedSensor> fixed_sensors(const Options& options);

/// The pose with its pole's sway: about a millimetre and a hundredth of a degree.
Pose vibrating(Pose pose, Random random, double time);

}  // namespace stillmap::sim

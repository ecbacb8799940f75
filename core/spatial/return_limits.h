#pragma once

#include <limits>

#include "core/cloud/scan.h"

namespace stillmap {

/// The distances from its own sensor at which a return is believed. Others are treated like non-finite points.
struct ReturnLimits {
  double nearest = 0;
  double farthest = 1e7;  // admits any map, and keeps squares finite in float32

  /// A box in the map frame that holds every believed point of the scan.
  [[nodiscard]] Bounds map_bounds(const ScanInfo& scan) const {
    const Vector3 sensor = scan.sensor_pose.translation();
    const Bounds local = scan.bounds.intersection({sensor.array() - farthest, sensor.array() + farthest});
    return local.isEmpty() ? Bounds() : local.transformed(scan.pose);
  }
};

}  // namespace stillmap

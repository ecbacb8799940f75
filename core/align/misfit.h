#pragma once

#include "core/spatial/sensor_profile.h"

namespace stillmap {

/// Roughly how far apart, in metres, the poses put one surface as seen from places well apart. 0 for poses that are
/// good to a few decimetres.
Task<double> measure_misfit(Sequence& scans, SensorProfile sensor, ThreadPool& pool);

}  // namespace stillmap

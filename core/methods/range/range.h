#pragma once

#include "core/methods/method.h"

namespace stillmap {

/// Removes the points that other scans saw through.
Method range_method();

/// The range image that suits a sensor.
Resolution suitable_pixel(const SensorProfile& sensor);
double suitable_range_limit(const SensorProfile& sensor);

}  // namespace stillmap

#pragma once

#include "core/methods/method.h"

namespace stillmap {

/// Removes the points that other scans saw through.
Method range_method();

struct ImageChoice {
  Resolution pixel;
  double look_below = 0;  // degrees
  double range_limit = 0;
};

/// The range image that suits a sensor.
ImageChoice suitable_image(const SensorProfile& sensor);

}  // namespace stillmap

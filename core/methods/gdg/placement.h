#pragma once

#include "core/methods/gdg/frame.h"
#include "core/methods/method.h"

namespace stillmap::gdg {

/// Where each sensor's scans go in the model's frame: levelled, near the origin and, if asked, aligned with the first
/// sensor's. `sample` holds a few scans of each. What was found goes into `findings`.
std::vector<SensorModel> place_sensors(const std::vector<ScanPtr>& sample, std::size_t sensor_count,
                                       const BuildConfig& config, ThreadPool& pool, Findings& findings);

}  // namespace stillmap::gdg

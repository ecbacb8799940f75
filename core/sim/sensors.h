#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/sim/ray_caster.h"

namespace stillmap::sim {

struct SensorModel {
  std::string_view name;
  std::string_view title;
  double max_range;
  /// One scan's rays, in firing order. No two scans have the same.
  std::vector<Ray> (*rays)(Random random);
};

std::span<const SensorModel> sensor_models();

}  // namespace stillmap::sim

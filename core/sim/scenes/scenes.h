#pragma once

#include <span>
#include <string_view>

#include "core/sim/random.h"
#include "core/sim/snapshot.h"

namespace stillmap::sim {

struct SceneModel {
  std::string_view name;
  std::string_view title;
  std::string_view summary;
  std::string_view sensor;  // default
  std::size_t scans;        // default
  double interval;          // seconds between scans
  /// All that lies within `reach` of the sensor at `time`. It keeps no state: `layout` decides everything.
  Snapshot (*snapshot)(const Random& layout, double time, double reach);
};

std::span<const SceneModel> scene_models();

Snapshot street(const Random& layout, double time, double reach);

}  // namespace stillmap::sim

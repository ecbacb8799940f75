#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/base/json.h"
#include "core/sim/scenes/scenes.h"
#include "core/sim/sensors.h"

namespace stillmap::sim {

struct Options {
  std::string scene = "street";
  std::string sensor;                // empty for the scene's own, and for a rig
  std::optional<std::size_t> scans;  // for each sensor; unset for the scene's own
  std::uint32_t seed = 1;
  double range_noise = 0.015;  // standard deviation, m
  double dropout = 0.02;       // share of returns lost at random
  double pose_noise = 0.01;    // standard deviation of the reported position on each axis, m; fixed sensors have none
};

/// Throws UsageError for an unknown key or name, or a value out of range. Fills in the scene's defaults.
Options parse_options(const Json& json);
Json to_json(const Options& options);

/// These throw UsageError for an unknown name.
const SceneModel& scene_of(const Options& options);
const SensorModel& sensor_named(std::string_view name);
/// For scenes with one sensor.
const SensorModel& sensor_of(const Options& options);

enum class Draw : std::uint8_t { kLayout, kPattern, kReturns, kPose };

inline Random stream_of(const Options& options, Draw stream) { return Random(options.seed).branch(stream); }

}  // namespace stillmap::sim

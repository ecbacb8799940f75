#pragma once

#include "native/commands/commands.h"
#include "native/commands/parameter_flags.h"
#include "native/live/options.h"

namespace stillmap::cli {

struct LiveCommand {
  live::Options node;
  std::string algorithm;  // a method, under the preset reference if it has one
  std::string model;
  std::optional<std::array<double, 7>> lidar_to_base;  // a position and a quaternion, with w last
  FlagValues parameters;
  std::optional<bool> visibility;
  unsigned stats_period = 100;  // scans
  std::string summary;
  HostOptions host;
};

/// Returns once a signal asks it to stop.
void run_live(const LiveCommand& command);

}  // namespace stillmap::cli

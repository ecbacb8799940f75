#pragma once

#include <optional>

#include "core/base/index_range.h"
#include "core/spatial/return_limits.h"

namespace stillmap::gdg {

struct Grid {
  double voxel_size = 0.1;
  double cell_size = 0.2;
};

struct BuildConfig {
  Grid grid;
  IndexRange frames;             // may reach past the last
  std::size_t max_frames = 100;  // spread evenly over those
  double persistence = 0.4;      // share of the frames that must occupy a point's voxel; 0 takes every point
  double time_weight = 1;        // of a frame, against the next
  bool level = true;
  bool align_sensors = false;
  ReturnLimits limits;
};

struct ClassifyConfig {
  double th_points = 2;
  double th_density = 0.3;
  std::optional<double> near_ground_density;
  double sigma_min = 0.02;
  bool far_height = true;
  double radius = 0.8;
  std::size_t neighbors = 4;
};

struct WatchConfig {
  bool update = false;
  bool report_persistent = false;
  bool absorb_persistent = false;
  std::size_t persistent_frames = 300;
  bool health = false;
};

struct Config {
  BuildConfig build;
  ClassifyConfig classify;
  WatchConfig watch;
};

}  // namespace stillmap::gdg

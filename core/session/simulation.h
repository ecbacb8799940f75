#pragma once

#include "core/base/json.h"
#include "core/base/task.h"
#include "core/base/thread_pool.h"

namespace stillmap {

/// `{"scenes": [{name, title, summary, sensor, scans}], "sensors": [{name, title}]}`, with each scene's defaults.
Json describe_simulator();

/// Writes a KITTI-style folder: velodyne/, labels/, poses.txt, times.txt, boxes.csv, and simulation.json, which
/// marks the data as simulated. `options` holds `scene`, and may hold `sensor`, `seed`, `scans`, `range_noise`,
/// `dropout` and `pose_noise`.
Task<> write_simulation(Json options, ThreadPool& pool);

}  // namespace stillmap

#pragma once

#include "core/formats/poses/pose_file.h"
#include "core/session/opening/scene_plan.h"

namespace stillmap {

/// Pairs the scans with the user's pose file, or else the layout's. Scans outside its span of time are left out.
Task<> add_poses(ScenePlan& plan, const OpenOptions& options);

/// Turns that file's poses into the LiDAR's, if they are a KITTI camera's.
Task<> make_lidar_poses(ScenePlan& plan, const OpenOptions& options, std::vector<Pose>& poses);

/// Says that the scans are in the map frame, and were all taken from `origin`.
void fix_sensor(ScenePlan& plan, const Vector3& origin);

}  // namespace stillmap

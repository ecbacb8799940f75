#pragma once

#include <optional>
#include <vector>

#include "core/cloud/geometry.h"

namespace stillmap {

using Ground = Eigen::Hyperplane<double, 3>;  // its normal points up

/// The plane below the sensor, within 45 degrees of level, that holds the most points.
std::optional<Ground> find_ground(const std::vector<Vector3>& points, const Vector3& sensor);

}  // namespace stillmap

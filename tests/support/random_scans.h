#pragma once

#include <gtest/gtest.h>

#include "core/cloud/scan.h"
#include "core/sim/random.h"

namespace stillmap {

/// A few scans of lumpy ground, a wall and a block that moves, from tilted sensors at UTM coordinates or near zero.
std::vector<Scan> random_scans(std::uint32_t seed);

/// Runs `check(scans)` on the aligned scans and on random ones, with every instruction set that this machine has.
void for_sample_scans(const std::function<void(const std::vector<Scan>&)>& check);

/// Each point, in the map frame.
std::vector<Vector3> map_points(const Scan& scan);
std::vector<Vector3> map_points(const std::vector<Scan>& scans);

Scan scan_of(const std::vector<Vector3>& points, const Vector3& origin = Vector3::Zero());

}  // namespace stillmap

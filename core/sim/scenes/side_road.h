#pragma once

#include "core/sim/props/props.h"
#include "core/sim/scenes/site.h"

// A short stretch of a suburban road, cheap to scan, on which the hard cases are staged. It is seen from -y.
namespace stillmap::sim::side_road {

inline constexpr double kLane = 1.7;
inline constexpr double kParking = 4.9;  // the near side's bays are empty
inline constexpr double kKerb = 6;

/// Adds all that stands still.
Site add_scenery(Snapshot& snapshot, const Moment& moment, const Foliage& foliage = {});

/// `sparseness` multiplies the gaps between vehicles.
void add_road_users(const Site& site, const Moment& moment, double sparseness = 1);

}  // namespace stillmap::sim::side_road

#pragma once

#include "core/sim/scenes/road.h"

// The street is an endless row of blocks. Each starts with a crossroads, and is drawn from its own random stream.
namespace stillmap::sim::street_plan {

// Distances from the centre line. Traffic keeps right.
inline constexpr double kLane = 1.7;
inline constexpr double kCycleLane = 3.9;
inline constexpr double kParking = 5.7;
inline constexpr double kKerb = 6.8;
inline constexpr double kFrontage = 11.5;
inline constexpr double kSideKerb = 5;  // from the side street's own centre line

inline constexpr double kKerbHeight = 0.13;
inline constexpr double kBlockLength = 92;

/// `crossroads` is the x of the side street's centre line.
void add_block(const Road& road, const Random& random, double crossroads, double reach);

}  // namespace stillmap::sim::street_plan

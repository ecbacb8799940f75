#pragma once

#include "core/methods/method.h"

namespace stillmap {

// Spares the points at or below a height in the map frame, when joined to a method with `remove_if_both`.
std::unique_ptr<Gatherer> ground_floor_gatherer(double ground_z, const Inputs& inputs);
std::unique_ptr<Rule> ground_floor_rule(double ground_z);

}  // namespace stillmap

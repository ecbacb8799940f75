#pragma once

#include "core/methods/method.h"

namespace stillmap {

/// Removes the points that other scans saw through.
Method range_method();

}  // namespace stillmap

#pragma once

#include "core/methods/method.h"

namespace stillmap {

/// Removes the points that both range and scan-ratio remove.
Method range_scan_ratio_method();

}  // namespace stillmap

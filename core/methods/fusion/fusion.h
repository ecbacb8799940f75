#pragma once

#include "core/methods/method.h"

namespace stillmap {

/// Removes the points that free-space votes, eroded voids or scan-ratio votes mark.
Method fusion_method();

}  // namespace stillmap

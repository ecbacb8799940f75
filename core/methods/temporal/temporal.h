#pragma once

#include "core/methods/method.h"

namespace stillmap {

/// Removes the points whose voxel few scans occupy.
Method temporal_method();

}  // namespace stillmap

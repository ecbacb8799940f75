#pragma once

#include "core/methods/method.h"

namespace stillmap {

/// The Gaussian distribution grid: background subtraction for fixed sensors.
Method gdg_method();

}  // namespace stillmap

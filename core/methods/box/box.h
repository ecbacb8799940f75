#pragma once

#include "core/methods/method.h"

namespace stillmap {

/// Removes the points inside given boxes.
Method box_method();

}  // namespace stillmap

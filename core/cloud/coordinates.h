#pragma once

#include "core/base/json.h"
#include "core/cloud/geometry.h"

namespace stillmap {

inline Json coordinates(const Vector3& vector) { return {vector.x(), vector.y(), vector.z()}; }

}  // namespace stillmap

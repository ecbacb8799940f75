#pragma once

#include "core/sim/shape.h"

namespace stillmap::sim {

inline constexpr Material kAsphalt{0.16};
inline constexpr Material kPaving{0.34};
inline constexpr Material kConcrete{0.4};
inline constexpr Material kGrass{0.45};
inline constexpr Material kSnow{0.75};
inline constexpr Material kRoadPaint{0.85};
inline constexpr Material kMetal{0.42};
inline constexpr Material kReflector{1};
inline constexpr Material kRubber{0.06};
inline constexpr Material kWood{0.28};
inline constexpr Material kSkin{0.4};
inline constexpr Material kGlass{.reflectivity = 0.1, .loss = 0.6};

}  // namespace stillmap::sim

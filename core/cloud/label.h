#pragma once

#include <cstdint>

namespace stillmap {

/// A method's verdict on a point.
enum class Label : std::uint8_t { kKept = 0, kRemoved = 1 };

constexpr Label removed_if(bool condition) { return static_cast<Label>(condition); }

/// What a point really is, according to a dataset or the simulator. Methods never see it.
enum class Truth : std::uint8_t { kStatic = 0, kMoving = 1, kUnscored = 2 };

}  // namespace stillmap

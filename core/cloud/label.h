#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

namespace stillmap {

/// A method's verdict on a point.
enum class Label : std::uint8_t { kKept = 0, kRemoved = 1 };

constexpr Label removed_if(bool condition) { return static_cast<Label>(condition); }

/// Joins `others` into `labels` by std::bit_and or std::bit_or.
template <class Join>
void fold_labels(std::span<Label> labels, std::span<const Label> others) {
  std::ranges::transform(labels, others, labels.begin(), [](Label a, Label b) {
    return static_cast<Label>(Join()(static_cast<std::uint8_t>(a), static_cast<std::uint8_t>(b)));
  });
}

/// What a point really is, according to a dataset or the simulator. Methods never see it.
enum class Truth : std::uint8_t { kStatic = 0, kMoving = 1, kUnscored = 2 };

}  // namespace stillmap

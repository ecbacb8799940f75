#pragma once

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <vector>

namespace stillmap {

/// Indices from `begin` up to, but without, `end`.
struct IndexRange {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::size_t size() const { return end - begin; }
  [[nodiscard]] bool contains(std::size_t index) const { return index >= begin && index < end; }
  [[nodiscard]] IndexRange shifted(std::size_t by) const { return {.begin = begin + by, .end = end + by}; }

  [[nodiscard]] std::vector<std::size_t> indices() const { return {std::from_range, std::views::iota(begin, end)}; }
};

/// Cuts 0..count into consecutive ranges of at most `size`.
inline std::vector<IndexRange> split_range(std::size_t count, std::size_t size) {
  std::vector<IndexRange> ranges;
  for (std::size_t begin = 0; begin < count; begin += size) {
    ranges.push_back({.begin = begin, .end = std::min(count, begin + size)});
  }
  return ranges;
}

}  // namespace stillmap

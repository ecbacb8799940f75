#pragma once

#include <cstdint>
#include <ranges>
#include <vector>

namespace stillmap {

/// Numbers joined into sets, each of which goes by its least member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(std::from_range, std::views::iota(0UZ, count)) {}

  std::uint32_t find(std::uint32_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  void join(std::uint32_t a, std::uint32_t b) {
    if (parents_[a] == parents_[b]) return;
    a = find(a);
    b = find(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace stillmap

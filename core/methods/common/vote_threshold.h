#pragma once

#include <cmath>
#include <span>

#include "core/cloud/label.h"
#include "core/methods/evidence.h"

namespace stillmap {

/// The votes that a point needs, given how many scans observed it: a share of those, but at least `floor` and 1.
class VoteThreshold {
 public:
  VoteThreshold(double fraction, std::size_t floor, std::size_t scans)
      : share_(static_cast<Count>(fraction * kMaxScans)), needed_(std::min(scans, kMaxScans) + 1) {
    for (std::size_t observed = 0; observed < needed_.size(); ++observed) {
      const auto share = static_cast<std::size_t>(std::ceil(fraction * static_cast<double>(observed)));
      needed_[observed] = static_cast<Count>(std::clamp<std::size_t>(std::max(floor, share), 1, kMaxScans));
    }
  }

  /// Indexed by the number of scans that observed the point.
  [[nodiscard]] const Count* needed() const { return needed_.data(); }

  /// Removes the points whose `votes[i]` are enough for `observed(i)`.
  template <class Observed>
  void decide(const Count* votes, const Observed& observed, std::span<Label> labels) const {
    // Most points fall well short. A bound without the table vectorises, and passes over a whole group of those.
    constexpr std::size_t kGroup = 32;
    const Count* const needed = needed_.data();
    const Count floor = needed[0];
    const std::uint32_t share = share_;
    std::ranges::fill(labels, Label::kKept);
    for (std::size_t first = 0; first < labels.size(); first += kGroup) {
      const std::size_t end = std::min(first + kGroup, labels.size());
      if (end - first == kGroup) {
        Count any_near = 0;
        for (std::size_t i = 0; i < kGroup; ++i) {
          const auto at_least = static_cast<Count>((observed(first + i) * share) >> 16U);
          any_near |= static_cast<Count>(votes[first + i] >= std::max(floor, at_least));
        }
        if (any_near == 0) continue;
      }
      for (std::size_t i = first; i < end; ++i) labels[i] = removed_if(votes[i] >= needed[observed(i)]);
    }
  }

 private:
  Count share_;  // the fraction in 65536ths, never rounded up
  std::vector<Count> needed_;
};

}  // namespace stillmap

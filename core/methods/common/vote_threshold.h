#pragma once

#include <cmath>
#include <span>

#include "core/cloud/label.h"
#include "core/methods/evidence.h"

namespace stillmap {

/// The votes that a point needs, given how many scans observed it: a share of those, but at least `floor` and 1.
class VoteThreshold {
 public:
  VoteThreshold(double fraction, std::size_t floor, std::size_t scans) : needed_(std::min(scans, kMaxScans) + 1) {
    for (std::size_t observed = 0; observed < needed_.size(); ++observed) {
      const auto share = static_cast<std::size_t>(std::ceil(fraction * static_cast<double>(observed)));
      needed_[observed] = static_cast<Count>(std::clamp<std::size_t>(std::max(floor, share), 1, kMaxScans));
    }
  }

  /// Indexed by the number of scans that observed the point.
  [[nodiscard]] const Count* needed() const { return needed_.data(); }

 private:
  std::vector<Count> needed_;
};

/// Labels each point by `removes(i)`, which must be false below `floor` votes. Most points have fewer, and are
/// passed over many at a time.
template <class Removes>
void label_where_votes_reach(const Count* votes, Count floor, std::span<Label> labels, const Removes& removes) {
  constexpr std::size_t kGroup = 32;
  std::ranges::fill(labels, Label::kKept);
  for (std::size_t first = 0; first < labels.size(); first += kGroup) {
    const std::size_t end = std::min(first + kGroup, labels.size());
    Count most = 0;
    if (end - first == kGroup) {
      for (std::size_t i = 0; i < kGroup; ++i) most = std::max(most, votes[first + i]);
      if (most < floor) continue;
    }
    for (std::size_t i = first; i < end; ++i) labels[i] = removed_if(removes(i));
  }
}

}  // namespace stillmap

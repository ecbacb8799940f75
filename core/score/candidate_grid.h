#pragma once

#include <atomic>
#include <vector>

#include "core/cloud/geometry.h"
#include "core/cloud/label.h"

namespace stillmap {

/// Removed points that may yet count as kept, because a surviving point lies within `radius` of them.
class CandidateGrid {
 public:
  struct Candidate {
    Vector3 position;
    Truth truth;
  };

  CandidateGrid(const std::vector<Candidate>& candidates, double radius);

  /// Strikes out the candidates that are within the radius of `survivor`. Threads may call it at once.
  void cover(const Vector3& survivor);

  /// Forgets what was struck out, if that is enough to speed up `cover`.
  void tidy();

  /// How many with this truth have not been struck out.
  [[nodiscard]] std::size_t remaining(Truth truth) const;

 private:
  void index(const std::vector<Candidate>& candidates);

  double radius_;
  std::size_t bucket_mask_ = 0;
  std::size_t nearby_mask_ = 0;
  std::vector<Candidate> candidates_;  // by bucket; cells that share a bucket only cost extra comparisons
  std::vector<std::atomic<bool>> covered_;
  std::vector<std::uint32_t> bucket_starts_;
  std::vector<bool> nearby_;  // by cell hash: false if no candidate is within reach, as for most survivors
};

}  // namespace stillmap

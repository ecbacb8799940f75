#include "core/score/candidate_grid.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace stillmap {
namespace {

/// A cell is a little wider than the search ball, so the ball touches at most two along each axis.
class Cell {
 public:
  Cell(const Vector3& point, double radius) {
    // Cells along z are consecutive, which keeps neighbours in one cache line.
    constexpr std::array<std::uint64_t, 3> kStrides{0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 1};
    constexpr double kFar = 1e12;  // cells; also shifts indices above 0, where truncating rounds down
    for (int axis = 0; axis < 3; ++axis) {
      const double scaled = std::max(0.0, std::min(2 * kFar, point[axis] * (0.495 / radius) + kFar));
      const auto halves = static_cast<std::uint64_t>(static_cast<std::int64_t>(2 * scaled));
      hash_ += (halves / 2) * kStrides[axis];
      to_neighbour_[axis] = halves % 2 == 1 ? kStrides[axis] : -kStrides[axis];
    }
  }

  [[nodiscard]] std::size_t hash() const { return static_cast<std::size_t>(hash_); }

  /// Visits the hashes of this cell and of the seven that meet it at the corner nearest to the point.
  template <class Visit>
  void for_each_in_reach(Visit visit) const {
    for (const std::uint64_t x : {hash_, hash_ + to_neighbour_[0]}) {
      for (const std::uint64_t y : {x, x + to_neighbour_[1]}) {
        for (const std::uint64_t z : {y, y + to_neighbour_[2]}) visit(static_cast<std::size_t>(z));
      }
    }
  }

 private:
  std::uint64_t hash_ = 0;
  std::array<std::uint64_t, 3> to_neighbour_;
};

}  // namespace

CandidateGrid::CandidateGrid(const std::vector<Candidate>& candidates, double radius) : radius_(radius) {
  index(candidates);
}

void CandidateGrid::index(const std::vector<Candidate>& candidates) {
  const std::size_t buckets = std::bit_ceil(candidates.size());
  bucket_mask_ = buckets - 1;
  nearby_.assign(std::min<std::size_t>(buckets, 1U << 24U) * 32, false);
  nearby_mask_ = nearby_.size() - 1;
  bucket_starts_.assign(buckets + 1, 0);
  for (const Candidate& candidate : candidates) {
    const Cell cell(candidate.position, radius_);
    ++bucket_starts_[cell.hash() & bucket_mask_];
    cell.for_each_in_reach([&](std::size_t hash) { nearby_[hash & nearby_mask_] = true; });
  }
  std::partial_sum(bucket_starts_.begin(), bucket_starts_.end(), bucket_starts_.begin());
  candidates_.resize(candidates.size());
  for (const Candidate& candidate : candidates) {
    candidates_[--bucket_starts_[Cell(candidate.position, radius_).hash() & bucket_mask_]] = candidate;
  }
  covered_ = std::vector<std::atomic<bool>>(candidates.size());
}

void CandidateGrid::cover(const Vector3& survivor) {
  const Cell cell(survivor, radius_);
  if (!nearby_[cell.hash() & nearby_mask_]) return;
  cell.for_each_in_reach([&](std::size_t hash) {
    const std::size_t bucket = hash & bucket_mask_;
    for (std::size_t i = bucket_starts_[bucket], end = bucket_starts_[bucket + 1]; i < end; ++i) {
      if (covered_[i].load(std::memory_order_relaxed)) continue;
      if ((candidates_[i].position - survivor).squaredNorm() <= radius_ * radius_) {
        covered_[i].store(true, std::memory_order_relaxed);
      }
    }
  });
}

void CandidateGrid::tidy() {
  const auto struck = std::ranges::count(covered_, true, [](const auto& flag) { return flag.load(); });
  if (static_cast<std::size_t>(struck) <= candidates_.size() / 2) return;
  std::vector<Candidate> left;
  for (std::size_t i = 0; i < candidates_.size(); ++i) {
    if (!covered_[i]) left.push_back(candidates_[i]);
  }
  index(left);
}

std::size_t CandidateGrid::remaining(Truth truth) const {
  std::size_t count = 0;
  for (std::size_t i = 0; i < candidates_.size(); ++i) count += !covered_[i] && candidates_[i].truth == truth ? 1 : 0;
  return count;
}

}  // namespace stillmap

#include "core/score/map_scores.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/sim/random.h"
#include "tests/support/memory_host.h"

namespace stillmap {
namespace {

struct ScoredCase {
  Vector3 local;
  Label label;
  Truth truth;
};

Task<Buffer<Truth>> ready(Buffer<Truth> truth) { co_return truth; }

/// Deals the samples into scans of seven points, all with one pose.
MapScores score(const std::vector<ScoredCase>& samples, const Pose& pose = Pose::Identity()) {
  std::vector<Scan> scans;
  std::vector<Buffer<Truth>> truth;
  std::vector<Label> labels;
  for (const IndexRange range : split_range(samples.size(), 7)) {
    scans.push_back({{.pose = pose}, Points(range.size())});
    truth.emplace_back();
    for (std::size_t i = range.begin; i < range.end; ++i) {
      scans.back().points.set(i - range.begin, samples[i].local);
      truth.back().push_back(samples[i].truth);
      labels.push_back(samples[i].label);
    }
  }
  Sequence map(std::move(scans));
  ThreadPool pool(2);
  return MemoryHost().run(score_map(map, labels, [&](std::size_t scan) { return ready(truth[scan]); }, pool));
}

TEST(MapScores, ARemovedPointNearASurvivorCountsAsKept) {
  const double nan = std::nan("");
  const MapScores scores = score({{{0, 0, 0}, Label::kKept, Truth::kUnscored},
                                  {{0.049, 0, 0}, Label::kRemoved, Truth::kStatic},
                                  {{0, -0.049, 0}, Label::kRemoved, Truth::kMoving},
                                  {{0, 0, 0.051}, Label::kRemoved, Truth::kMoving},
                                  {{3e38, 0, 0}, Label::kRemoved, Truth::kStatic},
                                  {{nan, 0, 0}, Label::kKept, Truth::kStatic},
                                  {{9, 0, 0}, Label::kKept, Truth::kStatic}});
  EXPECT_DOUBLE_EQ(scores.sa(), 75);
  EXPECT_DOUBLE_EQ(scores.da(), 50);
  EXPECT_DOUBLE_EQ(scores.aa(), std::sqrt(3750));
  EXPECT_DOUBLE_EQ(scores.ha(), 60);
}

RC_GTEST_PROP(MapScores, AgreeWithComparingEveryPair, (std::uint64_t seed, bool far_from_origin)) {
  sim::Random random(seed);
  const Pose pose(Eigen::Translation3d(far_from_origin ? Vector3(-5e5, 4e6, 100) : Vector3::Zero()));
  const double extent = random.between(0.05, 0.4), removed_share = random.uniform();
  std::vector<ScoredCase> samples(random.bits() % 300);
  for (ScoredCase& sample : samples) {
    for (double& value : sample.local) value = static_cast<float>(random.between(-extent, extent));
    sample.label = random.chance(removed_share) ? Label::kRemoved : Label::kKept;
    sample.truth = static_cast<Truth>(random.bits() % 3);
  }

  Confusion expected;
  for (const ScoredCase& sample : samples) {
    const bool kept = std::ranges::any_of(samples, [&](const ScoredCase& other) {
      return other.label == Label::kKept && (other.local - sample.local).norm() <= 0.05;
    });
    expected.add(std::array{kept ? Label::kKept : Label::kRemoved}, std::array{sample.truth});
  }
  RC_ASSERT(score(samples, pose).counts.to_json().dump() == expected.to_json().dump());
}

}  // namespace
}  // namespace stillmap

#include "core/cloud/sequence.h"

#include <gtest/gtest.h>

#include "tests/support/memory_host.h"

namespace stillmap {
namespace {

/// Scan i holds i + 1 points at x = i.
Points numbered_points(std::size_t scan) {
  Points points(scan + 1);
  for (std::size_t i = 0; i <= scan; ++i) points.set(i, {static_cast<double>(scan), 0, 0});
  return points;
}

Task<std::vector<Points>> read_numbered(std::vector<std::size_t> indices, std::size_t& reads) {
  std::vector<Points> points(indices.size());
  std::ranges::transform(indices, points.begin(), numbered_points);
  reads += indices.size();
  co_return points;
}

TEST(Sequence, ReadsAgainOnlyWhatTheCacheDropped) {
  std::size_t reads = 0;
  Sequence sequence([&](std::vector<std::size_t> indices) { return read_numbered(std::move(indices), reads); },
                    2 * Points(1).bytes());
  for (std::size_t i = 0; i < 4; ++i) {
    Scan scan{.points = numbered_points(i)};
    measure_points(scan);
    sequence.append(std::move(scan));
  }
  const auto scans = MemoryHost().run(sequence.fetch(IndexRange{.begin = 0, .end = 4}));
  EXPECT_EQ(reads, 2U);
  for (std::size_t i = 0; i < 4; ++i) EXPECT_EQ(scans[i]->points[i].x(), static_cast<double>(i));
  EXPECT_EQ(sequence.point_count(), 10U);
  EXPECT_EQ(sequence.scan_of_point(2), 1U);
  EXPECT_EQ(sequence.scan_of_point(3), 2U);
  EXPECT_THROW((void)sequence.scan_of_point(10), UsageError);
}

TEST(Scan, BoundsLeaveOutPointsWithAnyNonFiniteCoordinate) {
  Scan scan{.points = Points(4)};
  scan.points.set(0, {1, 2, 3});
  scan.points.set(1, {50, NAN, 0});
  scan.points.set(2, {-1, 5, 0});
  scan.points.set(3, {INFINITY, -9, 0});
  measure_points(scan);
  EXPECT_EQ(scan.info.finite_count, 2U);
  EXPECT_EQ(scan.info.bounds.min(), Vector3(-1, 2, 0));
  EXPECT_EQ(scan.info.bounds.max(), Vector3(1, 5, 3));
}

}  // namespace
}  // namespace stillmap

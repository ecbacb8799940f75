#include "core/methods/common/voxel_memo.h"

#include "tests/support/memory_host.h"
#include "tests/support/random_scans.h"

namespace stillmap {
namespace {

Count code_of(const Vector3& point) { return static_cast<Count>(voxel_of(point, 0.5).dot(Voxel(1, 31, 977))); }

Task<std::vector<Evidence>> code_centres(std::vector<ScanPtr> centres, std::size_t& judged) {
  std::vector<Evidence> evidence(centres.size());
  for (std::size_t i = 0; i < centres.size(); ++i) {
    std::ranges::transform(map_points(*centres[i]), evidence[i].add("code", centres[i]->points.size()), code_of);
    judged += centres[i]->points.size();
  }
  co_return evidence;
}

TEST(VoxelMemo, ForgetsWithinOneLargeCloudAndGivesTheSameEvidence) {
  constexpr std::size_t kVoxels = 1000;
  std::vector<Vector3> points(2'200'000);
  for (std::size_t i = 0; i < points.size(); ++i)
    points[i] = {0.5 * static_cast<double>(i % kVoxels) - 200.1, 3.1, 0.1};
  const auto map = std::make_shared<const Scan>(scan_of(points));
  ThreadPool pool(2);
  for (const std::size_t budget : {SIZE_MAX, std::size_t{0}}) {
    VoxelMemo memo(0.5, {"code"}, {}, pool, budget);
    std::size_t judged = 0;
    const auto evidence = MemoryHost().run(
        memo.recall({map}, [&](std::vector<ScanPtr> centres) { return code_centres(std::move(centres), judged); }));
    EXPECT_EQ(judged, budget == 0 ? 2 * kVoxels : kVoxels);
    EXPECT_TRUE(std::ranges::equal(points, std::span(evidence[0]["code"], points.size()), {}, code_of));
  }
}

}  // namespace
}  // namespace stillmap

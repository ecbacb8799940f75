#include "tests/core/methods/plain.h"

namespace stillmap {
namespace {

Channels plain_range(const std::vector<Scan>& scans, double h_res, double v_res, double limit = INFINITY) {
  const auto map = map_points(scans);
  std::vector<int> through(map.size()), surface(map.size());
  for (const Scan& scan : scans) {
    const plain::Image image(map_points(scan), scan.info.origin(), h_res, v_res);
    for (std::size_t i = 0; i < map.size(); ++i) {
      if ((map[i] - scan.info.origin()).norm() > limit) continue;
      through[i] += static_cast<int>(image.beyond(map[i]) > 0.5);
      surface[i] += static_cast<int>(std::abs(image.beyond(map[i])) < 0.5);
    }
  }
  EXPECT_GT(plain::total(through), 0);
  return {{"seen_through", through}, {"surface_hits", surface}};
}

Request reference(std::vector<std::pair<std::string, std::string>> values, std::optional<Mode> mode = std::nullopt) {
  return {.method = "range", .mode = mode, .presets = {"reference"}, .values = std::move(values)};
}

/// A wall of points across the x axis, each in the middle of its own pixel of one degree.
std::vector<Vector3> wall(double range) {
  std::vector<Vector3> points;
  for (const double y : {0.009, 0.026, 0.044}) points.emplace_back(range * Vector3(1, y, 0.009));
  return points;
}

TEST(Range, VotesMatchThePlainDefinition) {
  for_sample_scans([](const std::vector<Scan>& scans) {
    EXPECT_EQ(gather_channels(scans, reference({{"h_res", "5"}, {"v_res", "2.5"}})), plain_range(scans, 5, 2.5));
    EXPECT_EQ(gather_channels(scans, reference({{"h_res", "7"}, {"v_res", "11"}, {"range_limit", "6.1"}})),
              plain_range(scans, 7, 11, 6.1));
  });
}

TEST(Range, ConsensusTakesTheFewestVotesAndTheFinestSurfaceHits) {
  for_sample_scans([](const std::vector<Scan>& scans) {
    Channels expected = plain_range(scans, 5, 2.5);
    auto& fewest = expected["seen_through"];
    std::ranges::transform(fewest, plain_range(scans, 8, 8)["seen_through"], fewest.begin(),
                           [](int a, int b) { return std::min(a, b); });
    EXPECT_EQ(gather_channels(scans, reference({{"resolutions", "8,5x2.5"}})), expected);
  });
}

TEST(Range, OnlineDrawsThePreviousScansFromTheCurrentOrigin) {
  for_sample_scans([](const std::vector<Scan>& scans) {
    std::vector<bool> expected;
    for (auto scan = scans.begin(); scan != scans.end(); ++scan) {
      const plain::Image image(map_points({scan - std::min<std::ptrdiff_t>(scan - scans.begin(), 2), scan}),
                               scan->info.origin(), 5, 5);
      for (const Vector3& point : map_points(*scan)) expected.push_back(image.beyond(point) > 0.5);
    }
    EXPECT_EQ(
        run_method(scans, reference({{"h_res", "5"}, {"v_res", "5"}, {"window_size", "2"}}, Mode::kOnline)).removed,
        expected);
  });
}

TEST(Range, SurfaceHitsAndGroundHeightRevertARemoval) {
  const std::vector scans{scan_of(wall(5)), scan_of(wall(5)), scan_of(wall(10)), scan_of(wall(10))};
  const auto removed = [&](std::vector<std::pair<std::string, std::string>> values) {
    return run_method(scans, reference(std::move(values))).summary["removed_points"];
  };
  EXPECT_EQ(removed({}), 6);
  EXPECT_EQ(removed({{"max_surface_hits", "1"}}), 0);
  EXPECT_EQ(removed({{"min_see_through", "3"}}), 0);
  EXPECT_EQ(removed({{"ground_z", "0.04"}}), 6);
  EXPECT_EQ(removed({{"ground_z", "0.05"}}), 0);
  EXPECT_EQ(removed({{"see_through_fraction", "0.5"}}), 6);
  EXPECT_EQ(removed({{"see_through_fraction", "0.51"}}), 0);
}

TEST(Range, OneScanJudgesASeparateMapWhereItsPixelsHaveEnoughReturns) {
  auto returns = wall(10);
  returns.emplace_back(returns.front() * 1.1);
  MemoryScene scene({scan_of(returns)});
  scene.set_map(scan_of(wall(5)));
  EXPECT_EQ(run_method(scene, reference({})).removed, std::vector({true, true, true}));
  EXPECT_EQ(run_method(scene, reference({{"min_query_points_per_pixel", "2"}})).removed,
            std::vector({true, false, false}));
}

TEST(Range, LookingBelowSparesGroundThatABeamGrazes) {
  MemoryScene scene({scan_of({{30, 0.1, -1.7}, {20, 0.07, -1.7}})});
  scene.set_map(scan_of({{26, 0.09, -1.7}}));
  EXPECT_TRUE(run_method(scene, reference({})).removed[0]);
  EXPECT_FALSE(run_method(scene, reference({{"look_below", "2"}})).removed[0]);
}

}  // namespace
}  // namespace stillmap

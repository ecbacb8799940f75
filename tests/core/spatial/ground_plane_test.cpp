#include "core/spatial/ground_plane.h"

#include <gtest/gtest.h>

namespace stillmap {
namespace {

TEST(GroundPlane, FollowsASlopeAndIgnoresWhatStandsOnIt) {
  const Vector3 utm(457'000, 5'429'000, 160);
  std::vector<Vector3> points{utm + Vector3(1, 1, 1.5)};
  for (const double x : {0, 1, 2, 3, 4, 5}) {
    for (const double y : {0, 1, 2}) points.emplace_back(utm + Vector3(x, y, (0.15 * x) - (0.02 * y)));
  }
  const Plane ground = fit_ground(points, 0.4);
  EXPECT_NEAR(ground.slope.x(), 0.15, 1e-9);
  EXPECT_NEAR(ground.slope.y(), -0.02, 1e-9);
  EXPECT_NEAR(ground.height_above(points.front()), 1.37, 1e-9);
}

TEST(GroundPlane, FewerThanThreePointsGiveALevelPlaneThroughTheLowest) {
  EXPECT_EQ(fit_ground(std::vector<Vector3>{{0, 0, 2}, {1, 0, 0.5}}, 0.4).height_above({7, 7, 1}), 0.5);
}

TEST(GroundPlane, PointsThatFixNoPlaneGiveTheOneWithTheLeastCoefficients) {
  // 2b + c = 1 has the least norm at b = 0.4, c = 0.2.
  const Plane line = fit_ground(std::vector<Vector3>{{-1, 2, 1}, {0, 2, 1}, {1, 2, 1}}, 0.4);
  EXPECT_NEAR(line.height_above({0, 0, 0}), -0.2, 1e-12);
  // a + 2b + c = 3 has the least norm at (0.5, 1, 0.5).
  const Plane point = fit_ground(std::vector<Vector3>(3, Vector3(1, 2, 3)), 0.4);
  EXPECT_NEAR((point.slope - Eigen::Vector2d(0.5, 1)).norm(), 0, 1e-12);
}

}  // namespace
}  // namespace stillmap

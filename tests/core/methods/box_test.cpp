#include "tests/core/methods/plain.h"

namespace stillmap {
namespace {

TEST(Box, MatchesThePlainDefinition) {
  sim::Random random(1);
  for_sample_scans([&](std::vector<Scan> scans) {
    std::vector<bool> expected;
    for (Scan& scan : scans) {
      for (int i = 0; i < 5; ++i) {
        scan.info.boxes.push_back({.center = scan.points[static_cast<std::size_t>(random.between(0, 300))],
                                   .size = {random.between(1, 6), random.between(1, 3), random.between(1, 2)},
                                   .yaw = random.between(-4, 4)});
      }
      for (std::size_t i = 0; i < scan.points.size(); ++i) {
        expected.push_back(std::ranges::any_of(scan.info.boxes, [&](const Box& box) {
          const Vector3 d = Eigen::AngleAxisd(-box.yaw, Vector3::UnitZ()) * (scan.points[i] - box.center);
          return (d.cwiseAbs().array() <= (box.size / 2 + Vector3(0.1, 0.2, 0.3)).array()).all();
        }));
      }
    }
    for (const Mode mode : {Mode::kSequence, Mode::kOnline}) {
      EXPECT_EQ(run_method(scans, {.method = "box", .mode = mode, .values = {{"margin", "0.1,0.2,0.3"}}}).removed,
                expected);
    }
  });
}

TEST(Box, FacesAreInsideAndThinBoxesAreIgnored) {
  Scan scan = scan_of({{1, 0, 0}, {1.001, 0, 0}, {5, 0, 0}});
  scan.info.boxes = {{.size = {2, 2, 2}}, {.center = {5, 0, 0}, .size = {1, 1, 0.005}}};
  EXPECT_EQ(run_method({scan}, {.method = "box", .values = {{"margin", "0"}}}).removed,
            std::vector({true, false, false}));
}

TEST(Box, LeastTravelSparesTracksThatStayPutInTheMap) {
  std::vector<Scan> scans;
  for (const double x : {0, 3}) {
    scans.push_back(scan_of({{10, 0, 0}, {x + 5, 4, 0}}, {x, 0, 0}));
    scans.back().info.boxes = {{.center = {10 - x, 0, 0}, .size = {1, 1, 1}, .track = "parked"},
                               {.center = {5, 4, 0}, .size = {1, 1, 1}, .track = "alongside"}};
  }
  EXPECT_EQ(run_method(scans, {.method = "box", .values = {{"min_travel", "2"}}}).removed,
            std::vector({false, true, false, true}));
}

}  // namespace
}  // namespace stillmap

#include "core/spatial/sensor_profile.h"

#include <gtest/gtest.h>

#include "core/sim/simulator.h"
#include "tests/support/memory_host.h"

namespace stillmap {
namespace {

SensorProfile profile_of(std::vector<Scan> scans) {
  ThreadPool pool(2);
  Sequence sequence(std::move(scans));
  return MemoryHost().run(measure_sensor(sequence, pool));
}

std::vector<Scan> simulated(const std::string& sensor) {
  ThreadPool pool(2);
  return sim::record({.sensor = sensor, .scans = 2}, pool).scans;
}

TEST(SensorProfile, FindsTheGapBetweenBeamsAndTheHeight) {
  const SensorProfile sparse = profile_of(simulated("spinning-16"));
  EXPECT_NEAR(sparse.beam_gap, 2, 0.1);
  EXPECT_NEAR(sparse.height, 1.8, 0.4);
  EXPECT_LT(profile_of(simulated("spinning-64")).beam_gap, 0.7);
}

TEST(SensorProfile, IsTheSameForScansStoredInATurnedMapFrame) {
  auto scans = simulated("spinning-16");
  const Pose placed = Eigen::Translation3d(30, -20, 4) * Eigen::AngleAxisd(1, Vector3::UnitX());
  const SensorProfile before = profile_of(scans);
  for (Scan& scan : scans) {
    for (std::size_t i = 0; i < scan.points.size(); ++i) scan.points.set(i, placed * scan.points[i]);
    scan.info.pose = scan.info.pose * placed.inverse();
    scan.info.sensor_pose = placed;
  }
  const SensorProfile after = profile_of(scans);
  EXPECT_NEAR(after.beam_gap, before.beam_gap, 0.06);
  EXPECT_NEAR(after.reach, before.reach, 0.01);
  EXPECT_NEAR(after.height, before.height, 0.01);
}

}  // namespace
}  // namespace stillmap

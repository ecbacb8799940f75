#include <numbers>

#include "core/align/icp.h"
#include "core/align/levelling.h"
#include "core/align/motion.h"
#include "core/sim/simulator.h"
#include "core/spatial/voxel_groups.h"
#include "tests/support/memory_host.h"
#include "tests/support/random_scans.h"

namespace stillmap {
namespace {

std::vector<Scan> scans_of(const sim::Options& options) {
  ThreadPool pool(2);
  return sim::record(options, pool).scans;
}

TEST(Icp, RecoversASmallMotionAtUtmCoordinates) {
  const auto target = map_points(random_scans(1).front());
  const Eigen::Translation3d pivot(target.front());
  const Pose motion = pivot * Eigen::Translation3d(0.03, -0.02, 0.01) *
                      Eigen::AngleAxisd(0.15 * kDegree, Vector3::UnitZ()) * pivot.inverse();
  std::vector<Vector3> source(target.size());
  std::ranges::transform(target, source.begin(), [&](const Vector3& point) { return motion.inverse() * point; });
  ThreadPool pool(2);
  const Alignment found = align(source, Neighbours(target), {}, pool);
  EXPECT_EQ(found.matched, 1);
  EXPECT_NEAR(found.turn_degrees(), 0.15, 1e-3);
  EXPECT_LT((found.motion * source.back() - target.back()).norm(), 1e-4);
}

TEST(Levelling, FindsTheGroundUnderATiltedSensor) {
  Scan scan = scans_of({.scans = 1, .pose_noise = 0}).front();
  const Eigen::AngleAxisd tilt(20 * kDegree, Vector3::UnitY());
  scan.info.pose = Pose(tilt);
  const Vector3 up = find_ground(thin(scan, 0.3), Vector3::Zero()).value().normal();
  EXPECT_LT(std::acos(up.dot(tilt * Vector3::UnitZ())), 2 * kDegree);
}

TEST(Motion, IsSeenInADriveWithoutPosesButNotInTrafficOrAKnock) {
  const auto shifts = [](std::vector<Scan> scans) {
    for (Scan& scan : scans) scan.info.pose = Pose::Identity();
    Sequence sequence(std::move(scans));
    ThreadPool pool(2);
    return MemoryHost().run(surroundings_shift(sequence, pool));
  };
  EXPECT_TRUE(shifts(scans_of({.sensor = "spinning-16", .scans = 6})));
  EXPECT_FALSE(shifts(scans_of({.scene = "highway", .scans = 9})));
  EXPECT_FALSE(shifts(scans_of({.scene = "knocked", .scans = 30})));
}

}  // namespace
}  // namespace stillmap

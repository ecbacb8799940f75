#include <gtest/gtest.h>

#include "core/sim/simulator.h"

namespace stillmap::sim {
namespace {

Recording recorded(const Options& options) {
  ThreadPool pool(2);
  return record(options, pool);
}

/// Only the scene's shapes, which costs far less than scanning up to that frame.
Snapshot staged(const std::string& name, std::size_t frame) {
  const Options options{.scene = name};
  const SceneModel& scene = scene_of(options);
  const auto position = static_cast<double>(frame);
  Snapshot snapshot;
  scene.build(snapshot, {Random(5), frame, position * scene.interval, position / static_cast<double>(scene.scans), 70,
                         scene.mounts});
  return snapshot;
}

/// The lowest and highest of the scan's points that have this truth and lie on the near lane, in the site's frame.
std::pair<double, double> heights_on_lane(const Options& options, const Recording& recording, std::size_t scan,
                                          Truth truth) {
  const Pose pose = fixed_sensors(options)[0].true_pose;
  Bounds bounds;
  for (std::size_t i = 0; i < recording.truth[scan].size(); ++i) {
    const Vector3 point = apply(pose, recording.scans[scan].points[i]);
    if (recording.truth[scan][i] == truth && (point.head<2>() - Eigen::Vector2d(2, -1.5)).norm() < 1.5)
      bounds.extend(point);
  }
  return {bounds.min().z(), bounds.max().z()};
}

std::size_t count_moving(const Buffer<Truth>& truth) { return std::ranges::count(truth, Truth::kMoving); }

TEST(FixedScenes, EveryScanHoldsTraffic) {
  for (const SceneModel& scene : scene_models()) {
    if (!scene.is_fixed() || scene.name == "low-obstacle") continue;
    const Recording recording = recorded({.scene = std::string(scene.name), .scans = 3});
    ASSERT_EQ(recording.scans.size(), 3 * scene.mounts.size());
    for (std::size_t i = 0; i < recording.scans.size(); ++i) {
      const ScanInfo& info = recording.scans[i].info;
      const std::size_t frame = i / scene.mounts.size();
      EXPECT_GT(count_moving(recording.truth[i]), 20) << scene.name;
      EXPECT_LT(count_moving(recording.truth[i]), info.point_count / 2) << scene.name;
      EXPECT_EQ(info.sensor, i % scene.mounts.size());
      EXPECT_EQ(info.stamp, static_cast<double>(frame) * scene.interval);
      EXPECT_EQ(info.pose.isApprox(Pose::Identity()), !scene.is_rig()) << scene.name;
    }
  }
}

TEST(Scenes, EveryCompilerLaysThemOutAlike) {
  for (const auto& [name, expected] : {std::pair{"canopy", 4280.598}, {"indoors", 9398.012}, {"wind", 4799.916}}) {
    double sum = 0;
    for (const Shape& shape : staged(name, 0).shapes) sum += shape.placement.translation().sum();
    EXPECT_NEAR(sum, expected, 1e-3) << name;
  }
}

TEST(FixedScenes, TrafficGoesOnAtTheSameCost) {
  for (const char* name : {"intersection", "highway", "tunnel", "parking"}) {
    const auto objects_at = [&](std::size_t frame) { return static_cast<double>(staged(name, frame).objects.size()); };
    EXPECT_NEAR(objects_at(99'999) / objects_at(0), 1, 0.4) << name;
  }
}

TEST(FixedScenes, ARigsSensorsAgreeOnWhereEachTrackIs) {
  std::map<std::string, Vector3> centres;
  int shared = 0;
  for (const Scan& scan : recorded({.scene = "intersection", .scans = 1}).scans) {
    for (const Box& box : scan.info.boxes) {
      const Vector3 centre = apply(scan.info.pose, box.center);
      const auto [known, is_new] = centres.try_emplace(box.track, centre);
      shared += is_new ? 0 : 1;
      EXPECT_LT((known->second - centre).norm(), 0.6) << box.label;
    }
  }
  EXPECT_GT(shared, 20);
}

TEST(HardCases, LowObstaclesFollowAnEmptyRoad) {
  const Options options{.scene = "low-obstacle", .scans = 30};
  const Recording recording = recorded(options);
  const double road = heights_on_lane(options, recording, 0, Truth::kStatic).second;
  for (std::size_t scan = 0; scan < 30; ++scan) {
    EXPECT_EQ(count_moving(recording.truth[scan]) > 0, scan >= 15) << scan;
    EXPECT_LT(heights_on_lane(options, recording, scan, Truth::kMoving).second, road + 0.27);
  }
}

TEST(HardCases, WindRisesFromACalm) {
  const auto greatest_lift = [](std::size_t frame) {
    const Snapshot calm = staged("wind", 0), later = staged("wind", frame);
    double lift = 0;
    for (std::size_t i = 0; calm.shapes[i].object == Snapshot::kScenery; ++i) {
      lift = std::max(lift, later.shapes[i].placement(2, 3) - calm.shapes[i].placement(2, 3));
    }
    return lift;
  };
  EXPECT_EQ(greatest_lift(8), 0);
  EXPECT_NEAR(greatest_lift(30), 0.15, 0.05);
  EXPECT_NEAR(greatest_lift(59), 0.3, 0.05);
}

TEST(HardCases, SnowLiftsTheRoadByHalfAMetre) {
  const Options options{.scene = "snow"};
  const Recording recording = recorded(options);
  const auto road_at = [&](std::size_t scan) {
    double lowest = std::numeric_limits<double>::max();
    for (std::size_t i = scan; i < scan + 4; ++i)  // as a car may hide the road
      lowest = std::min(lowest, heights_on_lane(options, recording, i, Truth::kStatic).first);
    return lowest;
  };
  EXPECT_NEAR(road_at(119) - road_at(0), 0.25, 0.04);
  EXPECT_NEAR(road_at(216) - road_at(0), 0.5, 0.04);
}

TEST(HardCases, OnlyTheSecondSensorIsMiscalibrated) {
  const Options options{.scene = "miscalibrated", .scans = 1};
  const std::vector<FixedSensor> rig = fixed_sensors(options);
  const Recording recording = recorded(options);
  EXPECT_TRUE(recording.scans[0].info.pose.isApprox(rig[0].true_pose));
  const Pose error = rig[1].true_pose.inverse() * recording.scans[1].info.pose;
  EXPECT_NEAR(error.translation().norm(), 0.2, 1e-6);
  EXPECT_NEAR(Eigen::AngleAxisd(error.linear()).angle(), 2 * kDegree, 1e-6);
}

TEST(HardCases, ACarArrivesAndStays) {
  const auto parked_at = [](std::size_t frame) {
    return std::ranges::count(staged("parking", frame).objects, Truth::kStatic, &Object::truth);
  };
  EXPECT_EQ(parked_at(44), parked_at(0));
  EXPECT_EQ(parked_at(45), parked_at(0) + 1);
  EXPECT_TRUE(staged("parking", 45).shapes.back().placement.isApprox(staged("parking", 399).shapes.back().placement));
}

TEST(HardCases, FaultsComeTwoThirdsThrough) {
  const auto turn_at = [](std::size_t frame) {
    return Eigen::AngleAxisd(staged("knocked", frame).sensor.linear()).angle();
  };
  EXPECT_EQ(turn_at(59), 0);
  EXPECT_NEAR(turn_at(60), kDegree, 1e-9);

  const Recording covered = recorded({.scene = "covered", .scans = 6});
  const auto points_in = [&](std::size_t scan) { return static_cast<double>(covered.scans[scan].points.size()); };
  EXPECT_NEAR(points_in(3) / points_in(0), 1, 0.05);
  EXPECT_NEAR(points_in(4) / points_in(0), 0.5, 0.07);
}

}  // namespace
}  // namespace stillmap::sim

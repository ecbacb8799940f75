#include "core/align/poses/check.h"
#include "core/align/poses/trajectory.h"
#include "core/formats/records.h"
#include "core/session/shard/parts.h"
#include "tests/core/session/simulated_drive.h"

namespace stillmap {
namespace {

TEST(Shards, EqualTheWholeRunWithGoodOrRefinedPoses) {
  for (const double noise : {0.0, 0.2}) {
    SimulatedDrive drive(short_street(noise));
    const auto whole = drive.labels({});
    EXPECT_EQ(drive.summary["poses"]["refined"], noise > 0);
    EXPECT_GT(drive.summary["scores"]["iou"], 0.8);
    EXPECT_TRUE(drive.in_shards({0, 3, 24, 99}) == whole) << noise;
  }
}

TEST(Shards, EqualTheWholeRunForEveryMethodOnAShortDrive) {
  SimulatedDrive drive(short_street(0));
  drive.thin(7);
  for (const char* method : {"box", "range", "temporal", "scan-ratio"})
    EXPECT_TRUE(drive.in_shards({0, 11, 26}, {.method = method}) == drive.labels({}, {.method = method})) << method;
}

TEST(Shards, EqualTheWholeRunWhenRangeJudgesVoxels) {
  SimulatedDrive drive(short_street(0));
  drive.labels({}, {.method = "range"});
  const double by_point = drive.summary["scores"]["iou"];
  const std::uint64_t comparisons = drive.summary["comparisons"];
  const Request by_voxel{.method = "range", .values = {{"range_voxel", "0.1"}}};
  const auto whole = drive.labels({}, by_voxel);
  EXPECT_NEAR(drive.summary["scores"]["iou"], by_point, 0.03);
  EXPECT_LT(drive.summary["comparisons"], comparisons);
  EXPECT_TRUE(drive.in_shards({0, 5, 17, 26}, by_voxel) == whole);
}

TEST(Shards, ReadOnlyTheNeighboursThatTheyNeed) {
  SimulatedDrive drive({{"scene", "street"}, {"sensor", "compact"}, {"scans", 160}, {"pose_noise", 0}});
  const auto expected = drive.labels({.shard = IndexRange{0, 4}});
  drive.put("velodyne/000150.bin", "damaged");
  drive.files["labels/000150.label"].clear();
  EXPECT_TRUE(drive.labels({.shard = IndexRange{0, 4}}) == expected);
  EXPECT_TRUE(refuses([&] { drive.labels({.shard = IndexRange{140, 144}}); }, "000150.bin"));
}

TEST(Shards, RefineALongDriveLegByLeg) {
  constexpr std::size_t kScans = kLegScans + 30, kCut = kLegScans + 10;
  SimulatedDrive drive({{"scene", "street"}, {"sensor", "compact"}, {"scans", kScans}, {"pose_noise", 0.2}});
  drive.thin(5);
  Bytes& stray = drive.files["velodyne/001044.bin"];  // lifted, so that it fits nowhere
  for (std::size_t z = 8; z < stray.size(); z += 16) store(&stray[z], load<float>(&stray[z]) + 40);
  const OpenOptions all{.pose_options = {.refine = Refine::kAlways}};
  const auto whole = drive.labels(all);
  const Json poses = drive.summary["poses"];
  EXPECT_EQ(poses["refined"], true);
  EXPECT_TRUE(poses["error_left"].is_number());
  EXPECT_TRUE(drive.summary["warnings"].dump().contains("no fit for scan 1044 ")) << drive.summary["warnings"];

  drive.put("velodyne/000700.bin", "damaged, and in another leg");
  const auto last = drive.labels({.shard = IndexRange{kCut, kScans}, .pose_options = all.pose_options});
  EXPECT_GT(drive.summary["removed_points"], 0);
  EXPECT_EQ(drive.summary["poses"]["error_left"], poses["error_left"]);
  EXPECT_TRUE(std::ranges::equal(last, std::span(whole).last(last.size())));
}

TEST(Shards, TryRefinementOnStretchesThatFollowARigsFirstSensor) {
  SimulatedDrive drive(short_street(0.2));
  const auto scene = drive.run(open_scene(drive.entries(), {}, drive.pool));
  std::vector<Scan> scans;
  for (const ScanPtr& scan : drive.run(scene->scans().fetch(IndexRange{.end = scene->scans().size()}))) {
    for (int sensor = 0; sensor < 7; ++sensor) {
      // Only the first sensor sees anything to follow.
      scans.push_back({.info = scan->info, .points = sensor == 0 ? scan->points : Points(0)});
      scans.back().info.sensor = sensor;
    }
  }
  Sequence rig(std::move(scans));
  PoseCheck check = drive.run(check_poses(rig, nullptr, drive.pool));
  std::erase_if(check.links,
                [](const Link& link) { return link.to - link.from > 4UZ * 7; });  // these join the stretches
  ASSERT_GT(check.links.back().from, 100);
  const Trajectory trial = drive.run(refine_along(check.links, rig, drive.pool));
  EXPECT_LT(check.error_of(trial.scans), check.error_of(rig.infos()) / 2);
}

TEST(Shards, ShareOneBackgroundModelUnlessItIsUpdated) {
  SimulatedDrive site({{"scene", "parking"}, {"scans", 30}});
  EXPECT_TRUE(site.in_shards({0, 13, 30}, {.method = "gdg"}) == site.labels({}, {.method = "gdg"}));
  const Request updated{.method = "gdg", .values = {{"update", "true"}}};
  EXPECT_TRUE(refuses([&] { site.labels({.shard = IndexRange{13, 30}}, updated); }, "stillmap model"));
}

TEST(Shards, RefuseWhatRestsOnAllEarlierScans) {
  SimulatedDrive drive(short_street(0));
  const OpenOptions shard{.shard = IndexRange{5, 9}};
  EXPECT_TRUE(refuses([&] { drive.labels(shard, {.mode = Mode::kOnline}); }, "--online"));
  EXPECT_TRUE(refuses([&] { drive.labels({.shard = IndexRange{26, 30}}); }, "no frame 26"));
  drive.files.erase("poses.txt");
  EXPECT_TRUE(refuses([&] { drive.labels(shard); }, "--poses-out"));
}

TEST(Memory, ASettingThatWouldExhaustItIsRefusedByName) {
  SimulatedDrive drive(short_street(0));
  constexpr std::size_t kMemory = 60'000'000;
  EXPECT_GT(drive.labels({}, {.method = "temporal"}, kMemory).size(), 0);
  EXPECT_TRUE(refuses([&] { drive.labels({}, {.method = "temporal", .values = {{"voxel_size", "0.01"}}}, kMemory); },
                      "voxel_size 0.01 m would need"));
  EXPECT_TRUE(refuses([&] { drive.labels({}, {.method = "fusion", .values = {{"free_voxel", "0.02"}}}, kMemory); },
                      "free_voxel 0.02 m would need"));
}

}  // namespace
}  // namespace stillmap

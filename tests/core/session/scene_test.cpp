#include "core/formats/clouds/pcd.h"
#include "core/session/point_limit.h"
#include "tests/support/files.h"

namespace stillmap {
namespace {

bool warns(const Scene& scene, std::string_view text) { return join(scene.warnings(), " ").contains(text); }

struct SceneTest : testing::Test, MemoryFolder {
  void put_drive() {
    for (const char* name : {"0", "1", "2"}) {
      files[std::format("velodyne/{}.bin", name)] = bytes_of({1, 2, 3, 0.5, NAN, 0, 0, 0.5});
      files[std::format("labels/{}.label", name)] = bytes_of<std::uint32_t>({251, 9});
    }
    put("poses.txt", shifted_by(0) + shifted_by(1) + shifted_by(2));
  }

  /// Three scans of one set of poles, each with its pose as VIEWPOINT.
  void put_poles(double start, bool in_map_frame, bool with_viewpoint = true) {
    for (int scan = 0; scan < 3; ++scan) {
      const Pose pose =
          Eigen::Translation3d(start + 2.5 * scan, 0, 0) * Eigen::AngleAxisd(0.1 * scan, Vector3::UnitZ());
      std::vector<double> values;
      for (int i = 0; i < 400; ++i) {
        const int pole = i / 4;
        const Vector3 place(start + 15 * std::sin(pole * 1.7), 15 * std::cos(pole * 2.9), 0.4 * (i % 4));
        const Vector3 stored = in_map_frame ? place : pose.inverse() * place;
        values.insert(values.end(), stored.begin(), stored.end());
      }
      Schema schema;
      for (const char* axis : {"x", "y", "z"}) schema.add(axis, kFloat64);
      files[std::format("pcd/{}.pcd", scan)] =
          binary_pcd_header(schema, 400, with_viewpoint ? pose : Pose::Identity()) + bytes_of(values);
    }
  }
};

TEST_F(SceneTest, OpensADriveWithOrWithoutACache) {
  put_drive();
  put("times.txt", "5\n6\n7\n");
  put("boxes.csv", "frame,x,y,z,l,w,h\n2,1,1,1,1,1,1\n");
  for (const std::size_t cache_bytes : {0, 1'000'000}) {
    const auto scene = open({.frames = IndexRange{1, 99}, .cache_bytes = cache_bytes});
    const Json facts = scene->describe();
    EXPECT_EQ(facts["scans"], 2);
    EXPECT_EQ(facts["points"], 4);
    EXPECT_EQ(facts["finite_points"], 2);
    EXPECT_EQ(facts["max"], (Json{1, 2, 3}));
    EXPECT_EQ(map_point(*scene, 1, 0), Vector3(3, 2, 3));
    EXPECT_EQ(scene->scans().infos()[1].stamp, 7);
    EXPECT_EQ(scene->scans().infos()[1].boxes.size(), 1);
    EXPECT_EQ(run(scene->truth(1)).front(), Truth::kMoving);
  }
}

TEST_F(SceneTest, TakesEveryNthScanWithItsOwnPose) {
  put_drive();
  const auto scene = open({.every = 2});
  ASSERT_EQ(scene->scans().size(), 2);
  EXPECT_EQ(scene->scans().infos()[1].origin(), Vector3(2, 0, 0));
  EXPECT_EQ(open({.frames = IndexRange{1, 3}, .every = 2})->scans().infos().back().origin(), Vector3(1, 0, 0));
}

TEST(PointLimit, NamesTheStepThatWouldFit) {
  const auto step_for = [](std::size_t scans, std::size_t points_each, std::size_t every) -> std::size_t {
    PointLimit limit{.limit = 1000, .every = every};
    for (std::size_t scan = 0; scan < scans; ++scan) limit.expect(16 * points_each);
    limit.add(16 * points_each, points_each);
    try {
      limit.check();
    } catch (const TooManyPoints& error) {
      return error.every;
    }
    return 1;
  };
  EXPECT_EQ(step_for(100, 10, 1), 1);
  EXPECT_EQ(step_for(250, 10, 1), 3);
  EXPECT_EQ(step_for(125, 10, 2), 3);
  EXPECT_EQ(step_for(7, 400, 1), 4);  // one in 3 would be 3 scans
  EXPECT_EQ(step_for(1, 2000, 1), 0);
}

TEST_F(SceneTest, TurnsCameraPosesIntoLidarPoses) {
  put_drive();
  put("calib.txt", "P0: 1 0 0 0 0 1 0 0 0 0 1 0\nTr: 0 -1 0 0 0 0 -1 0 1 0 0 0\n");
  EXPECT_EQ(open()->scans().infos()[2].origin(), Vector3(0, -2, 0));  // the camera's x points right
}

TEST_F(SceneTest, PairsSparePosesByNumber) {
  put_drive();
  files.erase("velodyne/1.bin");
  const auto scene = open();
  EXPECT_EQ(scene->scans().infos()[1].origin(), Vector3(2, 0, 0));
  EXPECT_TRUE(warns(*scene, "2 of the 3 poses"));
}

TEST_F(SceneTest, RefusesCountsThatDoNotMatch) {
  put_drive();
  EXPECT_TRUE(refuses([&] { open({.frames = IndexRange{3, 4}}); }, "no frame 3"));
  files["labels/1.label"].resize(4);
  EXPECT_TRUE(refuses([&] { open(); }, "labels/1.label: the file has 1 label, but its scan has 2 points."));
  files.erase("labels/1.label");
  EXPECT_TRUE(refuses([&] { open(); }, "labels/1.label is missing"));
  put("poses.txt", shifted_by(0) + shifted_by(1));
  EXPECT_TRUE(refuses([&] { open(); }, "poses.txt: the file has 2 poses for 3 scans."));
}

TEST_F(SceneTest, GivesTheSameMapFromEitherFrame) {
  for (const double start : {500.0, 4'000'000.0}) {
    for (const bool in_map_frame : {true, false}) {
      put_poles(start, in_map_frame);
      const auto scene = open();
      EXPECT_EQ(scene->describe()["in_map_frame"], in_map_frame) << start;
      EXPECT_LT((map_point(*scene, 2, 1) - Vector3(start, 15, 0.4)).norm(), 1e-4) << start;
      EXPECT_LT((scene->scans().infos()[2].origin() - Vector3(start + 5, 0, 0)).norm(), 1e-6) << start;
    }
  }
}

TEST_F(SceneTest, NoticesMapFrameScansWithoutViewpoints) {
  put_poles(500, true, false);
  EXPECT_FALSE(open()->has_poses());
  EXPECT_TRUE(open({.poses = "fixed"})->has_poses());
  put("poses.txt", shifted_by(500) + shifted_by(502.5) + shifted_by(505));
  EXPECT_TRUE(warns(*open(), "already in the map frame"));
}

TEST_F(SceneTest, ShiftsUtmPointsAndTheirBoxes) {
  put("cloud.csv", "0,0,0\n500000.123,4320978.611,170.762\n500010.5,4320980.5,171\n");
  put("boxes.json", R"({"cloud": [{"center": [500000.123, 4320978.611, 170.762], "size": [1,1,1]}], "other": []})");
  const auto scene = open();
  const ScanPtr scan = run(scene->scans().fetch(0));
  EXPECT_LT((scan->map_point(1) - Vector3(500000.123, 4320978.611, 170.762)).norm(), 1e-5);
  EXPECT_LT((scan->points[1] - scan->info.boxes.at(0).center).norm(), 1e-5);
}

TEST_F(SceneTest, OpensAManifestAgainstASeparateMap) {
  put("data/a.xyz", "1 0 0\n");
  put("map.xyz", "7 8 9\n1 1 1\n");
  put("run/manifest.json", R"({"sensor_profile": {"deskewed": true}, "frames": [
      {"cloud": "../data/a.xyz", "pose": {"translation": [0,0,5], "rotation": [[0,-1,0],[1,0,0],[0,0,1]]}},
      {"cloud": "../data/a.xyz", "sensor_origin": [0,0,2]}]})");
  const auto scene = open({.map = "map.xyz"});
  EXPECT_EQ(map_point(*scene, 0, 0), Vector3(7, 8, 9));
  EXPECT_EQ(run(scene->scans().fetch(0))->map_point(0), Vector3(0, 1, 5));
  EXPECT_EQ(run(scene->scans().fetch(1))->map_point(0), Vector3(1, 0, 0));
  EXPECT_EQ(scene->scans().infos()[1].origin(), Vector3(0, 0, 2));
  put("data/a.xyz", "nan 0 0\n");
  EXPECT_TRUE(refuses([&] { open(); }, "frame 0: data/a.xyz has points that are not finite"));
}

}  // namespace
}  // namespace stillmap

#include "tests/support/files.h"

namespace stillmap {
namespace {

struct RigTest : testing::Test, MemoryFolder {
  RigTest() {
    for (const char* scan : {"a/0", "a/1", "a/2", "ab/velodyne/5", "ab/velodyne/6", "ab/velodyne/7"})
      files[std::format("site/{}.bin", scan)] = bytes_of({1, 0, 0, 0.5});
    put("site/ab/times.txt", "4\n5\n6\n");
    put_rig(R"("name": "south", "scans": "./ab/", "temperature": [1, 2, 3])");
  }

  void put_rig(std::string_view second) {
    const std::string pose = R"("extrinsic": {"translation": [0,0,5], "rotation": [[0,-1,0],[1,0,0],[0,0,1]]})";
    put("site/rig.json",
        std::format(R"({{"sensors": [{{"scans": "a", "temperature": 20, {0}}}, {{{1}, {0}}}]}})", pose, second));
  }
};

TEST_F(RigTest, InterleavesTheSensorsFrameByFrame) {
  const auto scene = open({.frames = IndexRange{1, 3}});
  EXPECT_EQ(scene->describe()["sensors"], 2);
  const auto& infos = scene->scans().infos();
  ASSERT_EQ(infos.size(), 4);
  EXPECT_EQ(scene->sources()[1].path, "site/ab/velodyne/6.bin");
  EXPECT_EQ(scene->sources()[2].path, "site/a/2.bin");
  EXPECT_EQ(infos[2].sensor, 0);
  EXPECT_EQ(infos[2].temperature, 20);
  EXPECT_EQ(infos[3].sensor, 1);
  EXPECT_EQ(infos[3].temperature, 3);
  EXPECT_EQ(infos[3].stamp, 6);
  EXPECT_EQ(infos[3].origin(), Vector3(0, 0, 5));
  EXPECT_EQ(map_point(*scene, 3, 0), Vector3(0, 1, 5));
}

TEST_F(RigTest, RefusesWhatDoesNotPairOrCouldWriteElsewhere) {
  const auto opening = [&] { open(); };
  files.erase("site/a/2.bin");
  EXPECT_TRUE(refuses(opening, "site/rig.json: sensor sensor-1 has 2 scans and sensor south has 3"));
  put_rig(R"("scans": "a", "temperature": [1])");
  EXPECT_TRUE(refuses(opening, "1 temperature for 2 scans"));
  put_rig(R"("scans": "c")");
  EXPECT_TRUE(refuses(opening, "site/c/"));
  put_rig(R"("scans": "a", "name": "../up")");
  EXPECT_TRUE(refuses(opening, "sensor 2: name must"));
  put_rig(R"("scans": "a", "name": "Sensor-1")");
  EXPECT_TRUE(refuses(opening, "two sensors are named"));
}

}  // namespace
}  // namespace stillmap

#include "tests/core/layouts/datasets.h"

#include <numeric>

#include "core/session/protocol/protocol_run.h"

namespace stillmap {
namespace {

/// The share of the simulator's moving points that the scene's ground truth calls moving, and of its static ones.
std::pair<double, double> moving_shares(Datasets& test, Scene& scene, std::size_t scan, std::size_t simulated) {
  const Buffer<Truth> truth = test.run(scene.truth(scan));
  std::array<double, 3> found{}, all{};
  for (std::size_t i = 0; i < truth.size(); ++i) {
    const auto kind = static_cast<std::size_t>(test.drive[simulated].truth[i]);
    ++all[kind];
    found[kind] += truth[i] == Truth::kMoving ? 1 : 0;
  }
  return {found[1] / all[1], found[0] / all[0]};
}

void expect_boxes(const ScanInfo& scan, const DriveScan& simulated) {
  ASSERT_EQ(scan.boxes.size(), simulated.boxes.size());
  for (std::size_t i = 0; i < scan.boxes.size(); ++i) {
    EXPECT_TRUE((scan.pose * box_pose(scan.boxes[i])).isApprox(simulated.pose * box_pose(simulated.boxes[i]), 1e-5));
    EXPECT_EQ(scan.boxes[i].size, simulated.boxes[i].size);
  }
}

TEST_F(Datasets, ArgoverseJoinsByExactStampAndStartsRaysAtTheLidar) {
  put_argoverse("log", 12);
  const Json facts = expect_scans({0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11});
  EXPECT_TRUE(says(facts["recognised"], "Argoverse 2: 12 scans in the vehicle frame; 12 of 36 poses used, by stamp"));
  const auto scene = open();
  expect_boxes(scene->map().infos()[5], drive[5]);
  EXPECT_EQ(run(scene->truth(0)).front(), Truth::kUnscored);
  const auto [of_moving, of_static] = moving_shares(*this, *scene, 5, 5);
  EXPECT_GT(of_moving, 0.9);
  EXPECT_LT(of_static, 0.02);
}

TEST_F(Datasets, ArgoverseBoxesForALoneCloudNeedTheirStamp) {
  put_argoverse("log", 3);
  files = {{"annotations.feather", files["log/annotations.feather"]}, {"a.bin", floats_of(drive[1], 4)}};
  const auto opening = [&](std::optional<Stamp> stamp) {
    return open({.boxes = "annotations.feather", .box_stamp = stamp});
  };
  EXPECT_TRUE(refuses([&] { opening({}); }, "2 timestamps"));
  EXPECT_TRUE(refuses([&] { opening(av2_stamp(drive[1]) + 1); }, "no box has the timestamp"));
  EXPECT_EQ(opening(av2_stamp(drive[1]))->describe()["boxes"], drive[1].boxes.size());
}

TEST_F(Datasets, NuscenesChainsItsTables) {
  put_nuscenes(2, 24, 25);  // long enough for those on foot to count as moving
  const Json facts = expect_scans({0, 1});
  EXPECT_EQ(facts["sequences"], (Json{"scene-0061", "scene-0757"}));
  EXPECT_TRUE(says(facts["warnings"], "2 scenes"));
  const OpenOptions second{.sequence = "scene-0757"};
  std::vector<std::size_t> later(23);
  std::ranges::iota(later, 2);
  expect_scans(later, second);
  const auto scene = open(second);
  expect_boxes(scene->map().infos()[3], drive[5]);
  EXPECT_GT(moving_shares(*this, *scene, 3, 5).first, 0.9);
  EXPECT_EQ(run(scene->truth(22)).front(), Truth::kUnscored);

  EXPECT_TRUE(refuses([&] { open({.sequence = "scene-1"}); }, "no scene \"scene-1\""));
  put("v1.0-mini/ego_pose.json", R"([{"token": "0", "translation": [1, 2]}])");
  EXPECT_TRUE(refuses([&] { open(); }, "v1.0-mini/ego_pose.json: row 1: it needs a translation"));
  put("v1.0-mini/ego_pose.json", "[]");
  EXPECT_TRUE(refuses([&] { open(); }, "no row has the pose of samples/"));
}

TEST_F(Datasets, DynamicMapScansAreNotMovedAgainAndTakeTheirTruthFromTheCloud) {
  put_dynamic_map(3);
  EXPECT_EQ(expect_scans({0, 1, 2})["recognised"],
            "DynamicMap_Benchmark: 3 scans in the map frame; poses from VIEWPOINT; ground truth from gt_cloud.pcd");
  const auto scene = open();
  for (const std::size_t scan : {0, 2, 2}) EXPECT_EQ(moving_shares(*this, *scene, scan, scan), std::pair(1.0, 0.0));
  files["05/gt_cloud.pcd"] = pcd_of(floats_of(drive[0], 4), {"x", "y", "z", "intensity"});
  EXPECT_FALSE(open()->has_truth());
  EXPECT_TRUE(says(open()->warnings(), "in another frame"));
}

TEST_F(Datasets, KittiObjectGivesEachScanItsOwnLabelsAndCalibration) {
  for (const char* stem : {"000001", "000002"}) {
    files[std::format("training/velodyne/{}.bin", stem)] = files[std::format("testing/velodyne/{}.bin", stem)] =
        floats_of(drive[0], 4);
    put(std::format("training/label_2/{}.txt", stem),
        "Car 0 0 0 1 2 3 4 2 1.5 4 1 3 20 0\nDontCare -1 -1 -10 1 2 3 4 -1 -1 -1 -1000 -1000 -1000 -10\n");
    put(std::format("training/calib/{}.txt", stem),
        std::format("R0_rect: 1 0 0 0 1 0 0 0 1\nTr_velo_to_cam: 0 -1 0 0 0 0 -1 0 1 0 0 -{}\n", stem));
  }
  const auto scene = open();
  EXPECT_EQ(scene->describe()["recognised"], "KITTI object: 2 scans in the sensor frame; no poses; 2 boxes");
  EXPECT_EQ(scene->map().infos()[0].boxes.at(0).center, Vector3(21, -1, -2));
  EXPECT_EQ(scene->map().infos()[1].boxes.at(0).center, Vector3(22, -1, -2));
}

struct Protocols : Datasets {
  Json compare(const std::string& name, const std::vector<std::string>& methods, bool crops_vehicle = false) {
    const auto scene = open({.protocol = name});
    return run(run_protocol(*scene, {name, methods, crops_vehicle}, pool));
  }

  /// In twelve scans, three apart.
  [[nodiscard]] std::size_t points_above(double z, std::size_t first) const {
    std::size_t count = 0;
    for (std::size_t i = first; i < first + 36; i += 3)
      count += std::ranges::count_if(drive[i].points, [&](const Vector3& point) { return point.z() > z; });
    return count;
  }
};

TEST_F(Protocols, Av2TakesTwelveAnnotatedSweepsFromTheVehiclesOrigin) {
  put_argoverse("0b5142c1-420b-3fea-9e98-b87327ae22c6", 36);
  put_argoverse("02", 2);
  const auto scene = open({.protocol = "av2"});
  EXPECT_LT((scene->scans().infos()[1].origin() - (drive[4].pose * lidar_mount(0).inverse()).translation()).norm(),
            1e-6);
  const Json results = compare("av2", {"range", "scan-ratio"});
  EXPECT_EQ(results[0]["protocol"]["frames"], 12);
  EXPECT_EQ(results[0]["total_points"], points_above(-1.4 - 1.6, 1));
  EXPECT_EQ(results[0]["parameters"]["max_surface_hits"], 3);
  EXPECT_EQ(results[1]["parameters"]["min_votes"], 2);
  EXPECT_GT(results[1]["scores"]["true_positives"], 0);
  EXPECT_TRUE(refuses([&] { open({.sequence = "02", .protocol = "nuscenes"}); }, "is for the nuScenes layout"));
}

TEST_F(Protocols, NuscenesCropsTheGroundAndRunsEveryPublishedMethod) {
  put_nuscenes(1, 35, 36);
  const Json results = compare("nuscenes", {"fusion", "range", "scan_ratio", "range-scan-ratio", "temporal"});
  std::vector<std::string> titles;
  for (const Json& result : results) {
    titles.push_back(result["title"]);
    const Json& scores = result.at("scores");
    EXPECT_EQ(result["total_points"], points_above(-1.6, 1));
    EXPECT_EQ(scores["true_positives"].get<int>() + scores["false_negatives"].get<int>(),
              result["protocol"]["moving_points"]);
  }
  EXPECT_EQ(join(titles, "|"), "fusion|range|scan-ratio|range-scan-ratio|temporal|temporal, gated");
  EXPECT_EQ(results[0]["parameters"]["void_min_scans"], 4);
  EXPECT_EQ(results[1]["parameters"]["h_res"], 2.5);
  EXPECT_GT(results[1]["scores"]["recall"], 0.3);

  DriveScan with_roof = drive[1];
  with_roof.points.insert(with_roof.points.end(), {{0.9, -0.9, -0.3}, {0.2, 1.1, -0.3}});
  files[std::format("samples/LIDAR_TOP/n015+0800__LIDAR_TOP__{}.pcd.bin", drive[1].time / 1000)] =
      floats_of(with_roof, 5);
  EXPECT_EQ(compare("nuscenes", {"range"}, true)[0]["total_points"], points_above(-1.6, 1) + 1);
}

TEST_F(Protocols, SemanticKittiScoresEveryPointAndAgreesWithItsExtraction) {
  put_semantic_kitti("sequences/08", 6);
  expect_scans({0, 1, 2, 3, 4, 5});
  const Json labelled = compare("semantickitti", {"range"})[0];
  std::vector<double> heights;
  for (const DriveScan& scan : std::span(drive).first(6)) {
    for (const Vector3& point : scan.points) heights.push_back((scan.pose * point).z());
  }
  std::ranges::sort(heights);
  EXPECT_NEAR(labelled["parameters"]["ground_z"], heights[heights.size() / 50], 1e-3);
  std::size_t scored = 0;
  for (const char* key : {"true_positives", "false_positives", "true_negatives", "false_negatives"})
    scored += labelled["scores"][key].get<std::size_t>();
  EXPECT_EQ(scored, heights.size());

  files.clear();
  put_dynamic_map(6);
  const Json extracted = compare("semantickitti", {"range"})[0];
  EXPECT_EQ(extracted["protocol"], labelled["protocol"]);
  EXPECT_GT(labelled["map_scores"]["da"], 5);
  EXPECT_NEAR(extracted["map_scores"]["aa"], labelled["map_scores"]["aa"], 0.5);
}

TEST_F(Protocols, SemanticKittiTakesThePublishedScans) {
  for (int i = 0; i < 2700; ++i) {
    append("05/poses.txt", shifted_by(i));
    if (i < 2340) continue;
    files[std::format("05/velodyne/{:06}.bin", i)] = bytes_of({5, 2, 3, 0.5});
    files[std::format("05/labels/{:06}.label", i)] = bytes_of<std::uint32_t>({40});
  }
  const auto scene = open({.protocol = "semantickitti"});
  ASSERT_EQ(scene->scans().size(), 321);
  EXPECT_EQ(scene->scans().infos().front().origin().x(), 2350);
}

}  // namespace
}  // namespace stillmap

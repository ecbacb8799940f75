#include <fstream>

#include "core/methods/gdg/model.h"
#include "core/sim/simulator.h"
#include "tests/core/methods/plain.h"

namespace stillmap {
namespace {

using Values = std::vector<std::pair<std::string, std::string>>;

/// Runs on one simulated scene. The defaults were chosen on seed 1, which these tests avoid.
class Site {
 public:
  explicit Site(const sim::Options& options) : Site(record(options)) {}

  Json run(Values values) { return run_method(scene_, {.method = "gdg", .values = std::move(values)}).summary; }
  double count(const char* outcome, Values values) { return run(std::move(values))["scores"][outcome]; }

 private:
  explicit Site(sim::Recording recording) : scene_(std::move(recording.scans), std::move(recording.truth)) {}

  static sim::Recording record(const sim::Options& options) {
    ThreadPool pool(2);
    return sim::record(options, pool);
  }

  MemoryScene scene_;
};

/// The published rules, with the first scans as background and a grid of 0.5 m voxels in 1 m cells.
std::vector<bool> plain_gdg(const std::vector<Vector3>& background, const std::vector<Vector3>& scan) {
  const auto cell = [](const Vector3& p) { return plain::voxel({p.x(), p.y(), 0}, 1); };
  const auto voxels_by_cell = [&](const std::vector<Vector3>& points) {
    std::map<plain::Cell, std::set<plain::Cell>> voxels;
    for (const Vector3& p : points) voxels[cell(p)].insert(plain::voxel(p, 0.5));
    return voxels;
  };
  auto known = voxels_by_cell(background), seen = voxels_by_cell(scan);
  std::map<plain::Cell, std::vector<double>> heights;
  for (const Vector3& p : background) heights[cell(p)].push_back(p.z());

  const auto is_candidate = [&](const Vector3& p) {
    if (!heights.contains(cell(p))) return true;
    const Eigen::Map<Eigen::ArrayXd> z(heights[cell(p)].data(), std::ssize(heights[cell(p)]));
    const double deviation = std::max(0.02, std::sqrt((z - z.mean()).square().mean()));
    return std::ssize(seen[cell(p)]) - std::ssize(known[cell(p)]) > 2 &&
           std::exp(-0.5 * std::pow((p.z() - z.mean()) / deviation, 2)) < 0.3;
  };
  std::vector<Vector3> candidates;
  std::ranges::copy_if(scan, std::back_inserter(candidates), is_candidate);
  std::vector<bool> foreground;
  std::ranges::transform(scan, std::back_inserter(foreground), [&](const Vector3& p) {
    return is_candidate(p) &&
           std::ranges::count_if(candidates, [&](const Vector3& other) { return (other - p).norm() <= 0.8; }) > 4;
  });
  return foreground;
}

TEST(Gdg, ThePaperPresetMatchesThePlainDefinition) {
  std::ptrdiff_t all_foreground = 0, differing = 0;
  for (const std::uint32_t seed : {2, 4, 8, 10}) {
    std::vector<Scan> scans;
    for (const Scan& scan : random_scans(seed)) scans.push_back(scan_of(map_points(scan)));
    const auto expected = plain_gdg(map_points({scans.begin(), scans.end() - 1}), map_points(scans.back()));
    const Values values{{"voxel_size", "0.5"},
                        {"cell_size", "1"},
                        {"level", "false"},
                        {"background_to", std::to_string(scans.size() - 1)}};
    const auto neighbours =
        gather_channels(scans, {.method = "gdg", .presets = {"paper"}, .values = values})["foreground_neighbours"];
    all_foreground += std::ranges::count(expected, true);
    differing +=
        std::transform_reduce(expected.rbegin(), expected.rend(), neighbours.rbegin(), 0, std::plus(),
                              [](bool foreground, int count) { return static_cast<int>(foreground != (count >= 4)); });
  }
  EXPECT_GT(all_foreground, 100);
  EXPECT_LE(differing, 3);  // the model holds whole millimetres
}

TEST(Gdg, FindsTheTrafficWithoutAnEmptyRoad) {
  EXPECT_GE(Site({.scene = "highway", .seed = 21}).count("iou", {}), 0.9);
}

TEST(Gdg, TheNearGroundThresholdHalvesTheErrorsOnALowObstacle) {
  Site site({.scene = "low-obstacle", .seed = 22});
  const auto errors = [&](const char* density) {
    const Json scores = site.run({{"background_to", "15"}, {"near_ground_density", density}})["scores"];
    return scores["false_negatives"].get<double>() + scores["false_positives"].get<double>();
  };
  EXPECT_LT(errors("0.2"), errors("none") / 2);
}

TEST(Gdg, TheOnlineUpdateHalvesTheFalseForegroundInRisingSnow) {
  Site site({.scene = "snow", .seed = 23});
  EXPECT_LT(site.count("false_positives", {{"background_to", "20"}, {"update", "true"}}),
            site.count("false_positives", {{"background_to", "20"}}) / 2);
}

TEST(Gdg, AlignmentFindsTheSecondSensorsError) {
  const Json found = Site({.scene = "miscalibrated", .scans = 8, .seed = 24})
                         .run({{"align_sensors", "true"}})["details"]["alignment"]
                         .at(0);
  EXPECT_EQ(found["applied"], true);
  EXPECT_NEAR(found["shift"], 0.05, 0.02);
  EXPECT_NEAR(found["turn_degrees"], 0.1, 0.05);
}

TEST(Gdg, AParkedCarIsReportedAndAbsorbedOnlyOnRequest) {
  Site site({.scene = "parking", .scans = 240, .seed = 25});
  const auto run = [&](const char* option) {
    return site.run({{"background_to", "25"}, {"persistent_frames", "50"}, {option, "true"}});
  };
  const Json reported = run("report_persistent");
  EXPECT_GT(reported["details"]["persistent_cells"].at(0)["frame"], 70);
  EXPECT_LT(run("absorb_persistent")["scores"]["false_positives"],
            reported["scores"]["false_positives"].get<double>() / 2);
}

TEST(Gdg, AKnockedOrCoveredSensorRaisesOnlyItsOwnAlarm) {
  for (const auto& [scene, kind] : {std::pair("knocked", "moved"), std::pair("covered", "covered")}) {
    const Json alarms =
        Site({.scene = scene, .seed = 26}).run({{"background_to", "25"}, {"health", "true"}})["details"]["alarms"];
    ASSERT_EQ(alarms.size(), 1U) << alarms;
    EXPECT_EQ(alarms[0]["kind"], kind);
    EXPECT_GE(alarms[0]["frame"], 60);
  }
}

TEST(Gdg, TheTimeWeightFavoursLaterFrames) {
  MemoryScene scene({scan_of({{5.05, 0.05, -1}}), scan_of({{5.05, 0.05, -2}})});
  ThreadPool pool(1);
  Runner runner(scene, pool, 0);
  const Background cells =
      MemoryHost().run(runner.background({.method = "gdg", .presets = {"paper"}, .values = {{"time_weight", "0.25"}}}));
  EXPECT_NEAR(cells.means.at(0), -1.8, 1e-3);
  EXPECT_NEAR(cells.deviations.at(0), 0.4, 1e-3);
}

Bytes version_1_file() {
  std::ifstream file(STILLMAP_FIXTURES "/model-version-1.gdg", std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

std::string model_refusal(const Bytes& file) {
  try {
    gdg::decode_model(file, "a.gdg");
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST(GdgModelFile, Version1OpensWhole) {
  const gdg::Model model = gdg::decode_model(version_1_file(), "a.gdg");
  EXPECT_EQ(model.grid.cell_size, 0.2);
  EXPECT_EQ(model.frames, 2U);
  ASSERT_EQ(model.cells.size(), 2U);
  const gdg::Cell cell = model.cells.at(gdg::key_of({25, -1, 0}));
  EXPECT_EQ(std::tuple(cell.mean, cell.deviation, cell.lowest, cell.voxels), std::tuple(-1.5F, 0.25F, -1.75F, 2.0F));
  EXPECT_EQ(model.sensors.at(0).landmarks.size(), 3U);
}

TEST(GdgModelFile, ADamagedOrNewerOneIsRefused) {
  Bytes file = version_1_file();
  EXPECT_EQ(model_refusal({file.begin(), file.end() - 1}), "a.gdg is damaged or cut short: save the model again.");
  file.back() ^= 1U;
  EXPECT_EQ(model_refusal(file), "a.gdg is damaged or cut short: save the model again.");
  file[8] = 2;
  EXPECT_EQ(model_refusal(file), "a.gdg has format version 2, and this Stillmap reads up to 1: use a newer one.");
  EXPECT_EQ(model_refusal(to_bytes("ply")), "a.gdg is not a Stillmap background model.");
}

}  // namespace
}  // namespace stillmap

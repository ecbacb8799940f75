#include "core/spatial/ground_plane.h"
#include "tests/core/methods/plain.h"

namespace stillmap {
namespace {

using Bins = std::map<plain::Cell, std::vector<std::size_t>>;

Bins plain_bins(const std::vector<Vector3>& points, const Vector3& origin) {
  Bins bins;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vector3 d = points[i] - origin;
    const double ring = std::floor(d.head<2>().norm() / 10 * 5);
    const double sector = std::floor((std::atan2(d.y(), d.x()) + std::numbers::pi) / (2 * std::numbers::pi) * 18);
    if (d.head<2>().norm() > 1e-9 && ring < 5) bins[{ring, std::min(sector, 17.0), 0}].push_back(i);
  }
  return bins;
}

std::vector<Vector3> pick(const std::vector<Vector3>& points, const std::vector<std::size_t>& indices) {
  std::vector<Vector3> picked(indices.size());
  std::ranges::transform(indices, picked.begin(), [&](std::size_t i) { return points[i]; });
  return picked;
}

double height(const std::vector<Vector3>& points) {
  const auto [low, high] = std::ranges::minmax(points, {}, [](const Vector3& p) { return p.z(); });
  return high.z() - low.z();
}

TEST(ScanRatio, VotesMatchThePlainDefinition) {
  int all_votes = 0;
  for_sample_scans([&](const std::vector<Scan>& scans) {
    const auto map = map_points(scans);
    std::vector<int> votes(map.size()), observations(map.size());
    for (const Scan& scan : scans) {
      const auto own = map_points(scan);
      Bins map_bins = plain_bins(map, scan.info.origin());
      for (const auto& [bin, members] : plain_bins(own, scan.info.origin())) {
        const auto in_map = pick(map, map_bins[bin]);
        const bool flagged = height(in_map) > 0.5 && height(pick(own, members)) / height(in_map) < 0.2;
        const Plane ground = fit_ground(in_map, 0.4);
        for (const std::size_t i : map_bins[bin]) {
          ++observations[i];
          votes[i] += static_cast<int>(flagged && ground.height_above(map[i]) > 0.2);
        }
      }
    }
    all_votes += plain::total(votes);
    const Request request{.method = "scan_ratio",
                          .presets = {"reference"},
                          .values = {{"n_rings", "5"}, {"n_sectors", "18"}, {"max_range", "10"}}};
    EXPECT_EQ(gather_channels(scans, request),
              (Channels{{"scan_ratio_votes", votes}, {"scan_ratio_observations", observations}}));
  });
  EXPECT_GT(all_votes, 1000);
}

/// The points are judged by one scan, and all lie in one bin.
std::vector<bool> removed_of(const std::vector<Vector3>& map, const std::vector<Vector3>& scan,
                             std::vector<std::pair<std::string, std::string>> values) {
  MemoryScene scene({scan_of(scan, {0, 0, 1.7})});
  scene.set_map(scan_of(map));
  return run_method(scene, {.method = "scan-ratio", .presets = {"reference"}, .values = std::move(values)}).removed;
}

TEST(ScanRatio, TheHeightBandKeepsACanopyOverBareGround) {
  const std::vector<Vector3> ground{{9, 0.1, 0}, {10, 0.4, 0}, {11, 0.1, 0}};
  std::vector<Vector3> map = ground;
  map.insert(map.end(), {{10, 0.2, 1.5}, {10, 0.2, 5}});
  EXPECT_EQ(removed_of(map, ground, {}), std::vector({false, false, false, true, true}));
  EXPECT_EQ(removed_of(map, ground, {{"max_height", "1.3"}}), std::vector({false, false, false, true, false}));
}

TEST(ScanRatio, OneBeamAlongAWallIsNotBareGround) {
  const std::vector<Vector3> map{{9, 0.1, 0}, {10, 0.4, 0}, {11, 0.1, 0}, {11, 0.2, 2}};
  EXPECT_TRUE(removed_of(map, {map.back()}, {}).back());
  EXPECT_FALSE(removed_of(map, {map.back()}, {{"from_ground", "true"}}).back());
}

TEST(ScanRatio, ScansOutOfEachOthersReachAreJudgedApart) {
  const std::vector<Scan> here = random_scans(2), there = random_scans(1);
  std::vector<Scan> both = here;
  both.insert(both.end(), there.begin(), there.end());
  const Request request{.method = "scan-ratio", .presets = {"reference"}};
  Channels expected = gather_channels(here, request);
  for (const auto& [name, counts] : gather_channels(there, request))
    std::ranges::copy(counts, std::back_inserter(expected[name]));
  EXPECT_EQ(gather_channels(both, request), expected);
}

}  // namespace
}  // namespace stillmap

#include <deque>

#include "tests/core/methods/plain.h"

namespace stillmap {
namespace {

constexpr double kTemporalVoxel = 0.7;

/// The streaming filter. With the gate, voxels in the window that a scan sees through gain an observation.
Channels plain_stream(const std::vector<Scan>& scans, std::size_t window_size, bool gate) {
  std::deque<std::map<plain::Cell, bool>> window;  // whether each observed voxel was hit
  Channels channels;
  for (const Scan& scan : scans) {
    if (window.size() == window_size) window.pop_front();
    const auto points = map_points(scan);
    const plain::Image image(points, scan.info.origin(), 7, 11);
    std::map<plain::Cell, bool> frame;
    for (const auto& [cell, hit] : std::views::join(window)) {
      if (gate && image.beyond((Vector3(cell.data()).array() + 0.5) * kTemporalVoxel) > 0.5) frame[cell] = false;
    }
    for (const Vector3& point : points) frame[plain::voxel(point, kTemporalVoxel)] = true;
    window.push_back(frame);

    for (const Vector3& point : points) {
      const auto cell = plain::voxel(point, kTemporalVoxel);
      const auto frames_where = [&](auto test) { return static_cast<int>(std::ranges::count_if(window, test)); };
      channels["hits"].push_back(
          frames_where([&](const auto& other) { return other.contains(cell) && other.at(cell); }));
      if (gate)
        channels["observations"].push_back(frames_where([&](const auto& other) { return other.contains(cell); }));
    }
  }
  return channels;
}

Request temporal_reference(bool gate, Mode mode) {
  Request request{.method = "temporal",
                  .mode = mode,
                  .presets = {"reference"},
                  .values = {{"voxel_size", "0.7"},
                             {"visibility", gate ? "true" : "false"},
                             {"visibility_h_res", "7"},
                             {"visibility_v_res", "11"}}};
  if (mode == Mode::kOnline) request.values.emplace_back("window_size", "3");
  return request;
}

TEST(Temporal, OnlineCountsMatchThePlainDefinition) {
  for_sample_scans([](const std::vector<Scan>& scans) {
    for (const bool gate : {false, true})
      EXPECT_EQ(gather_channels(scans, temporal_reference(gate, Mode::kOnline)), plain_stream(scans, 3, gate));
  });
}

TEST(Temporal, AMapIsTheSecondPassOfAWindowThatHoldsEveryScan) {
  for_sample_scans([](const std::vector<Scan>& scans) {
    std::vector<Scan> twice = scans;
    twice.insert(twice.end(), scans.begin(), scans.end());
    for (const bool gate : {false, true}) {
      Channels expected = plain_stream(twice, scans.size(), gate);
      for (auto& [name, counts] : expected) counts.erase(counts.begin(), counts.begin() + (std::ssize(counts) / 2));
      EXPECT_EQ(gather_channels(scans, temporal_reference(gate, Mode::kSequence)), expected);
    }
  });
}

TEST(Temporal, MillimetreCoordinatesOnAFaceGoWhereDivisionPutsThem) {
  // 0.3 / 0.1 is just under 3, while 0.3 * (1 / 0.1) is 3.
  const std::vector scans{scan_of({{0.3, 0, 5}}, {0.3, 0, 0}), scan_of({{0.25, 0, 5}})};
  EXPECT_EQ(gather_channels(scans, {.method = "temporal", .presets = {"reference"}})["hits"], std::vector({2, 2}));
}

TEST(Temporal, WarmUpPassesUnchangedExceptInTheReference) {
  const std::vector scans{scan_of({{5, 0, 0}}), scan_of({}), scan_of({{5, 0, 0}}), scan_of({{5, 0, 0}, {9, 0, 0}})};
  EXPECT_EQ(run_method(scans, temporal_reference(false, Mode::kOnline)).removed,
            std::vector({true, true, false, true}));
  const MethodRun run = run_method(scans, {.method = "temporal", .mode = Mode::kOnline, .values = {{"min_hits", "3"}}});
  EXPECT_EQ(run.removed, std::vector({false, false, false, true}));
  EXPECT_EQ(run.summary["warnings"].back(), "The first 2 scans passed unchanged, as warm-up.");
}

}  // namespace
}  // namespace stillmap

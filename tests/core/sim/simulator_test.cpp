#include "core/sim/simulator.h"

#include <gtest/gtest.h>

#include <set>

namespace stillmap::sim {
namespace {

std::vector<SimulatedScan> simulate(const Options& options) {
  ThreadPool pool(2);
  Simulator simulator(options);
  return simulator.next(simulator.size(), pool);
}

TEST(Simulator, EachObjectsPointsLieInItsBox) {
  std::set<std::string> labels;
  for (const auto& [scan, intensity, truth, instance] : simulate({.sensor = "spinning-16", .range_noise = 0})) {
    std::map<int, Box> boxes;
    for (const Box& box : scan.info.boxes) {
      boxes[std::stoi(box.track) + 1] = box;
      labels.insert(box.label);
    }
    for (std::size_t i = 0; i < scan.points.size(); ++i) {
      if (instance[i] == 0) {
        ASSERT_EQ(truth[i], Truth::kStatic);
        continue;
      }
      const Box& box = boxes.at(instance[i]);
      const Vector3 local = Eigen::AngleAxisd(-box.yaw, Vector3::UnitZ()) * (scan.points[i] - box.center);
      ASSERT_LT((local.cwiseAbs() - box.size / 2).maxCoeff(), 1e-4) << box.label;
    }
  }
  EXPECT_EQ(labels, (std::set<std::string>{"bus", "car", "cyclist", "pedestrian", "van"}));
}

TEST(Simulator, TruthAgreesWithHowEachTrackMoves) {
  std::map<int, std::pair<Vector3, Truth>> previous;
  std::map<Truth, int> checked;
  for (const auto& [scan, intensity, truth, instance] : simulate({.sensor = "spinning-16", .pose_noise = 0})) {
    decltype(previous) current;
    for (const Box& box : scan.info.boxes) {
      const int id = std::stoi(box.track) + 1;
      const Truth state = truth[std::ranges::find(instance, id) - instance.begin()];
      current[id] = {apply(scan.info.pose, box.center), state};
      if (!previous.contains(id) || previous[id].second != state) continue;
      const double step = (current[id].first - previous[id].first).norm();
      EXPECT_EQ(step > 0.1, state == Truth::kMoving) << box.label << " moved " << step;
      EXPECT_LT(step, 3);
      ++checked[state];
    }
    previous = current;
  }
  EXPECT_EQ(checked.size(), 3);
}

TEST(Simulator, SpinningSensorsHaveTheirBeams) {
  for (const std::size_t beams : {16, 32, 64, 128}) {
    const auto scans = simulate({.sensor = std::format("spinning-{}", beams), .scans = 1});
    const Points& points = scans[0].scan.points;
    std::set<double> elevations;
    for (std::size_t i = 0; i < points.size(); ++i) elevations.insert(points[i].normalized().z());
    const auto distinct =
        std::ranges::count_if(elevations, [&](double z) { return *elevations.lower_bound(z - 1e-4) == z; });
    EXPECT_EQ(distinct, beams);
  }
}

TEST(Simulator, NoiseHasTheSizeAskedFor) {
  const Options clean{.sensor = "mems", .scans = 1, .range_noise = 0, .dropout = 0, .pose_noise = 0};
  const auto with = [&](double Options::* option, double value) {
    Options options = clean;
    options.*option = value;
    return simulate(options)[0].scan;
  };
  const Scan exact = simulate(clean)[0].scan;
  const auto count = static_cast<double>(exact.points.size());
  EXPECT_NEAR(static_cast<double>(with(&Options::dropout, 0.3).points.size()) / count, 0.7, 0.02);

  const Scan noisy = with(&Options::range_noise, 0.05);
  double squares = 0;
  for (std::size_t i = 0; i < exact.points.size(); ++i) squares += (noisy.points[i] - exact.points[i]).squaredNorm();
  EXPECT_NEAR(std::sqrt(squares / count), 0.05, 0.001);

  const Scan misplaced = with(&Options::pose_noise, 0.2);
  EXPECT_EQ(misplaced.points[100], exact.points[100]);
  EXPECT_NEAR((misplaced.info.origin() - exact.info.origin()).norm(), 0.4, 0.35);
}

TEST(Simulator, TheStreetGoesOnAtTheSameCost) {
  const auto shapes_at = [](double time) { return static_cast<double>(street(Random(1), time, 70).shapes.size()); };
  EXPECT_NEAR(shapes_at(2000) / shapes_at(0), 1, 0.6);
}

}  // namespace
}  // namespace stillmap::sim

// What must hold for every method in the registry, in every mode that takes a sequence.
#include "core/methods/gdg/classifier.h"
#include "core/methods/registry.h"
#include "core/sim/simulator.h"
#include "tests/support/method_run.h"
#include "tests/support/random_scans.h"

namespace stillmap {
namespace {

const sim::Recording& street() {
  static const sim::Recording recording = [] {
    ThreadPool pool(2);
    return sim::record({.sensor = "spinning-32", .scans = 14, .seed = 11}, pool);
  }();
  return recording;
}

const sim::Recording& roadside() {
  static const sim::Recording recording = [] {
    ThreadPool pool(2);
    return sim::record({.scene = "highway", .scans = 44, .seed = 11}, pool);
  }();
  return recording;
}

std::vector<Request> all_requests() {
  std::vector<Request> requests;
  for (const Method& method : all_methods()) {
    for (const Mode mode : method.modes) {
      if (mode != Mode::kSingle) requests.push_back({.method = method.name, .mode = mode});
    }
  }
  return requests;
}

class EveryMethod : public testing::TestWithParam<Request> {
 protected:
  static const Method& method() { return find_method(GetParam().method); }
  static const sim::Recording& recording() { return method().has_need(Need::kFixedSensor) ? roadside() : street(); }
};

INSTANTIATE_TEST_SUITE_P(Runner, EveryMethod, testing::ValuesIn(all_requests()), [](const auto& test) {
  std::string name = std::format("{}_{}", test.param.method, mode_name(test.param.mode.value()));
  std::ranges::replace(name, '-', '_');
  return name;
});

TEST_P(EveryMethod, GivesTheSameLabelsForAnyThreadCountAndForItsReportedParameters) {
  const MethodRun run = run_method(recording().scans, GetParam(), 1);
  EXPECT_GT(run.summary["removed_points"], 1000);
  Request spelled_out = GetParam();
  for (const std::string name : run.summary["automatic"])
    spelled_out.values.emplace_back(name, run.summary["parameters"][name].dump());
  EXPECT_TRUE(run_method(recording().scans, spelled_out, 3).removed == run.removed);
}

TEST_P(EveryMethod, KeepsFaultyReturnsAndIsNotSwayedByThem) {
  const std::vector<Vector3> faults{{0, 0, 0}, {NAN, 1, 1}, {1e30, 0, 0}, {0, -HUGE_VAL, 0}, {5e4, 5e4, -3e3}};
  const MethodRun clean = run_method(recording().scans, GetParam());
  std::vector<Scan> scans = recording().scans;
  std::vector<bool> expected;
  auto label = clean.removed.begin();
  for (Scan& scan : scans) {
    Points points(scan.points.size() + faults.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
      points.set(i, i < faults.size() ? faults[i] : scan.points[i - faults.size()]);
      expected.push_back(i >= faults.size() && *label++);
    }
    scan.points = std::move(points);
  }
  const MethodRun faulty = run_method(scans, GetParam());
  EXPECT_TRUE(faulty.removed == expected);
  EXPECT_EQ(faulty.summary["non_finite_points"], 2 * scans.size());
}

TEST_P(EveryMethod, CopesWithEmptyScans) {
  Scan lone = scan_of({{5, 0, 0}}), empty = scan_of({});
  lone.info.boxes = empty.info.boxes = {{.center = {0, 9, 0}, .size = {1, 1, 1}}};
  EXPECT_EQ(run_method({empty, empty}, GetParam()).summary["total_points"], 0);
  const MethodRun run = run_method({empty, lone, empty}, GetParam());
  EXPECT_EQ(run.removed, std::vector{false});
  EXPECT_NE(run.summary["warnings"].dump().find("Nothing was removed, probably because "), std::string::npos);
}

TEST_P(EveryMethod, ExplainsPointsAsItLabelledThem) {
  MemoryScene scene(recording().scans);
  ThreadPool pool(2);
  Runner runner(scene, pool, 1U << 30U), forgetful(scene, pool, 0);
  const MethodRun run = run_method(runner, GetParam());
  for (const bool removed : {true, false}) {
    const auto point = static_cast<std::size_t>(
        std::find(run.removed.begin() + (std::ssize(run.removed) / 2), run.removed.end(), removed) -
        run.removed.begin());
    const Json explanation = MemoryHost().run((removed ? runner : forgetful).explain(GetParam(), point));
    EXPECT_EQ(explanation["removed"], removed);
    EXPECT_FALSE(explanation["reasons"].empty());

    // The testimony is worked out apart from the evidence, and must add up to it.
    const Json& evidence = explanation["evidence"];
    int votes = evidence.value("observations", 0) - (evidence.contains("observations") ? evidence.value("hits", 0) : 0);
    for (const char* channel : {"seen_through", "scan_ratio_votes", "free_votes", "void_votes", "inside_a_box"})
      votes += evidence.value(channel, 0);
    votes += static_cast<int>(gdg::says_foreground(evidence.value("rule", gdg::Verdict::kWarmUp)));
    EXPECT_EQ(
        std::ranges::count_if(explanation["testimony"], [](const Json& said) { return said["supports"] == "moving"; }),
        votes);
  }
}

TEST_P(EveryMethod, ScoresAtLeastAsWellByDefaultAsWithThePublishedSettings) {
  if (method().name == "sightline") GTEST_SKIP() << "It is our own.";
  MemoryScene scene(recording().scans, recording().truth);
  Request reference = GetParam();
  reference.presets = {method().presets.front().name};

  EXPECT_GE(run_method(scene, GetParam()).summary["scores"]["f1"],
            run_method(scene, reference).summary["scores"]["f1"]);
}

TEST(Runner, ANewThresholdReusesTheEvidenceAndANewMarginDoesNot) {
  MemoryScene scene(street().scans);
  ThreadPool pool(2);
  Runner runner(scene, pool, 1U << 30U);
  const MethodRun first = run_method(runner, {.method = "range"});
  const Request bolder{.method = "range", .values = {{"see_through_fraction", "0.2"}}};
  const MethodRun second = run_method(runner, bolder);
  EXPECT_FALSE(second.summary.contains("comparisons"));
  EXPECT_GT(second.summary["removed_points"], first.summary["removed_points"]);
  EXPECT_TRUE(second.removed == run_method(scene, bolder).removed);
  EXPECT_TRUE(
      run_method(runner, {.method = "range", .values = {{"range_margin", "0.3"}}}).summary.contains("comparisons"));
}

TEST(Runner, RemovingMostOfASceneComesWithTheLikelyReason) {
  const std::string warning =
      run_method(street().scans, {.method = "temporal", .presets = {"reference"}}).summary["warnings"].at(0);
  EXPECT_NE(warning.find("% of the points were removed, probably because a moving sensor seldom hits"),
            std::string::npos)
      << warning;
}

TEST(Runner, AMethodSaysWhatTheSceneLacks) {
  EXPECT_THROW(run_method(random_scans(1), {.method = "box"}), InputError);
  EXPECT_THROW(run_method(random_scans(1), {.method = "range", .mode = Mode::kSingle}), InputError);
}

}  // namespace
}  // namespace stillmap

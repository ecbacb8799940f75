// The preset `reference` against what dynamic-object-removal gave. tests/bench/peer/write-fixtures.ts records that.
#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "core/score/metrics.h"
#include "core/session/collect_labels.h"
#include "core/session/simulation.h"
#include "tests/support/memory_host.h"

namespace stillmap {
namespace {

const Json& fixture() {
  static const Json parsed = Json::parse(std::ifstream(STILLMAP_FIXTURES "/reference/street.json"));
  return parsed;
}

class Reference : public testing::TestWithParam<Json> {
 protected:
  Reference() { host_.run(write_simulation(fixture()["simulation"], pool_)); }

  Buffer<Label> run(const Request& request) {
    std::unique_ptr<Scene> scene = open({});
    if (request.mode == Mode::kSingle) {
      host_.files["map.bin"] = as_one_cloud(scene->scans());
      const std::size_t query = fixture()["query"];
      scene = open({.map = "map.bin", .frames = IndexRange{query, query + 1}});
    }
    Buffer<Label> labels;
    host_.run(Runner(*scene, pool_, 0).run(request, collect_labels(labels)));
    return labels;
  }

 private:
  std::unique_ptr<Scene> open(const OpenOptions& options) {
    return host_.run(open_scene(host_.entries(), options, pool_));
  }

  Bytes as_one_cloud(Sequence& scans) {
    std::vector<Eigen::Vector4f> records;
    for (const ScanPtr& scan : host_.run(scans.fetch(IndexRange{0, scans.size()}))) {
      for (std::size_t i = 0; i < scan->points.size(); ++i)
        records.emplace_back(scan->map_point(i).cast<float>().homogeneous());
    }
    return to_bytes({reinterpret_cast<const char*>(records.data()), records.size() * sizeof(records[0])});
  }

  ThreadPool pool_{2};
  MemoryHost host_;
};

Request read_request(const Json& json) {
  const std::map<std::string, Mode> modes{
      {"sequence", Mode::kSequence}, {"single", Mode::kSingle}, {"online", Mode::kOnline}};
  Request request{
      .method = json["method"], .mode = modes.at(json.value("mode", "sequence")), .presets = json["presets"]};
  for (const auto& [name, value] : json["values"].items()) request.values.emplace_back(name, value);
  return request;
}

TEST_P(Reference, RemovesWhatThePeerRemoves) {
  const Json& expected = GetParam();
  const Buffer<Label> labels = run(read_request(expected["request"]));
  ASSERT_EQ(labels.size(), fixture()["points"]) << "The simulator has changed: record the fixture again.";

  const double removed = expected["removed"];
  EXPECT_NEAR(static_cast<double>(std::ranges::count(labels, Label::kRemoved)), removed, 0.01 * removed);

  const std::size_t stride = expected["stride"];
  std::vector<Truth> peer(labels.size(), Truth::kUnscored);
  for (std::size_t i = 0; i < peer.size(); i += stride) peer[i] = Truth::kStatic;
  std::istringstream steps(expected["steps"].get<std::string>());
  for (std::size_t step = 0, point = 0; steps >> step;) peer.at(point += step * stride) = Truth::kMoving;
  Confusion overlap;
  overlap.add(labels, peer);
  EXPECT_GE(overlap.iou(), 0.99) << overlap.to_json();
}

INSTANTIATE_TEST_SUITE_P(Street, Reference, testing::ValuesIn(fixture()["cases"].get<std::vector<Json>>()),
                         [](const auto& test) {
                           std::string name = test.param["name"];
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

}  // namespace
}  // namespace stillmap

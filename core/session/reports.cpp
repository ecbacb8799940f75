#include "core/session/reports.h"

#include "core/cloud/coordinates.h"

#include <format>

namespace stillmap {
namespace {

double removed_share(const Tally& tally, Scene& scene) {
  return static_cast<double>(tally.removed) / static_cast<double>(std::max<std::size_t>(scene.map().point_count(), 1));
}

std::vector<std::string> warnings(const Plan& plan, Scene& scene, const Tally& tally,
                                  const std::optional<DataProfile>& data) {
  std::vector<std::string> sentences = scene.warnings();
  std::ranges::copy(tally.findings.warnings, std::back_inserter(sentences));
  const auto& [method, settings] = plan;
  if (const Json facts = scene.describe(); facts.contains("missing") && facts["missing"].is_string()) {
    const std::string missing = facts["missing"];
    if (!method.has_need(Need::kBoxes) && !std::ranges::contains(sentences, missing)) sentences.push_back(missing);
  }
  if (is_suspect(tally, scene)) {
    sentences.push_back(
        tally.removed == 0
            ? std::format("Nothing was removed, probably because {}.", method.why_nothing(settings, data.value()))
            : std::format("{:.0f}% of the points were removed, probably because {}.", 100 * removed_share(tally, scene),
                          method.why_too_much(settings, data.value())));
  }
  if (const std::string remark = method.remark == nullptr ? "" : method.remark(settings); !remark.empty())
    sentences.push_back(remark);
  return sentences;
}

Json to_json(const Region& region) {
  Json floor = Json::array();
  for (const Vector3& corner : region.shape.floor) floor.push_back(coordinates(corner));
  return {{"kind", std::array{"voxel", "column", "box", "cell"}.at(static_cast<std::size_t>(region.kind))},
          {"floor", floor},
          {"rise", coordinates(region.shape.rise)}};
}

}  // namespace

bool is_suspect(const Tally& tally, Scene& scene) {
  return scene.map().point_count() > 0 && (tally.removed == 0 || removed_share(tally, scene) > kSuspectShare);
}

Json summary_report(const Request& request, const Plan& plan, Scene& scene, const Tally& tally,
                    const std::optional<DataProfile>& data) {
  const std::size_t total = scene.map().point_count();
  std::size_t finite = 0;
  for (const ScanInfo& scan : scene.map().infos()) finite += scan.finite_count;
  Json summary{{"algorithm", plan.method.name},
               {"mode", mode_name(plan.settings.mode())},
               {"presets", request.presets},
               {"total_points", total},
               {"kept_points", total - tally.removed},
               {"removed_points", tally.removed},
               {"removed_ratio", removed_share(tally, scene)},
               {"non_finite_points", total - finite},
               {"parameters", plan.settings.to_json()},
               {"automatic", plan.settings.chosen()},
               {"compute_ms", tally.compute_ms},
               {"warnings", warnings(plan, scene, tally, data)}};
  if (tally.comparisons > 0) summary["comparisons"] = tally.comparisons;
  if (!tally.findings.details.empty()) summary["details"] = tally.findings.details;
  if (scene.has_truth()) summary["scores"] = tally.confusion.to_json();
  return summary;
}

Json explanation_report(const Trace& trace, const Rule& rule, const Sequence& scans) {
  Label label = Label::kKept;
  rule.decide(trace.evidence, trace.point, {&label, 1});
  Json evidence = Json::object();
  for (const auto& [name, counts] : trace.evidence.channels) evidence[name] = counts[trace.point];

  Json testimony = Json::array();
  for (const Testimony& said : trace.testimony) {
    Json numbers = Json::object();
    for (const auto& [name, number] : said.numbers) numbers[name] = number;
    testimony.push_back(
        {{"scan", said.scan},
         {"origin", coordinates(scans.infos().at(said.scan).origin())},
         {"supports", std::array{"moving", "static", "neither"}.at(static_cast<std::size_t>(said.supports))},
         {"finding", said.finding},
         {"numbers", numbers}});
    if (said.region) testimony.back()["region"] = to_json(*said.region);
  }
  const auto reasons = trace.position.allFinite()
                           ? rule.reasons(trace.evidence, trace.point)
                           : std::vector<std::string>{"It has no finite position, so it is kept."};
  return {{"scan", trace.scan},
          {"index", trace.point},
          {"position", coordinates(trace.position)},
          {"removed", label == Label::kRemoved},
          {"reasons", reasons},
          {"evidence", evidence},
          {"testimony", testimony}};
}

}  // namespace stillmap

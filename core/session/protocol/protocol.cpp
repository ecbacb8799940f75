#include "core/session/protocol/protocol.h"

#include <algorithm>

#include "core/formats/layouts/pairing.h"
#include "core/formats/messages.h"
#include "core/formats/paths.h"
#include "core/methods/registry.h"

namespace stillmap {
namespace {

void choose_span(const Protocol& protocol, ScenePlan& plan) {
  const std::string_view folder = name_of(folder_of(folder_of(plan.scans.front().path)));
  const auto span = std::ranges::find(protocol.spans, folder, &Protocol::Span::sequence);
  const std::vector<std::uint64_t> numbers = scan_numbers(plan.scans);
  const auto is_inside = [&](std::uint64_t number) { return number >= span->first && number <= span->last; };
  if (span == protocol.spans.end() ||
      std::cmp_not_equal(std::ranges::count_if(numbers, is_inside), span->last - span->first + 1)) {
    plan.warnings.emplace_back(
        "The published figures are for scans 4390 to 4530 of sequence 00 and 2350 to 2670 of 05. These are others, so "
        "all are used.");
    return;
  }
  std::erase_if(plan.scans, [&](const PlannedScan& scan) { return !is_inside(numbers[scan.index]); });
}

void choose_strided(const Protocol& protocol, ScenePlan& plan) {
  const std::string first = plan.scans.front().path;
  std::erase_if(plan.scans, [](const PlannedScan& scan) { return !scan.is_annotated; });
  if (!plan.has_boxes || plan.scans.empty())
    throw InputError(
        std::format("{}: the {} protocol needs the dataset's annotations, and there are none for these scans.", first,
                    protocol.name));
  std::vector<PlannedScan> chosen;
  for (std::size_t i = 0; i < plan.scans.size() && chosen.size() < protocol.frames; i += protocol.stride)
    chosen.push_back(std::move(plan.scans[i]));
  plan.scans = std::move(chosen);
  if (plan.scans.size() < protocol.frames) {
    plan.warnings.push_back(std::format("The protocol takes {} frames, but the files have only enough for {}.",
                                        protocol.frames, plan.scans.size()));
  }
}

using Values = std::vector<std::pair<std::string, std::string>>;

std::vector<Request> published_requests(const Protocol& protocol, double ground_z) {
  const std::string pixel = std::format("{}", protocol.pixel);
  Values range{{"h_res", pixel},
               {"v_res", pixel},
               {"min_see_through", "3"},
               {"max_surface_hits", std::to_string(protocol.max_surface_hits)}};
  if (protocol.guards_ground) range.emplace_back("ground_z", std::format("{}", ground_z));
  Values scan_ratio;
  if (protocol.min_votes > 0) scan_ratio.emplace_back("min_votes", std::to_string(protocol.min_votes));
  Values both = range;
  both.append_range(scan_ratio);
  const Values gated{{"visibility", "true"},
                     {"visibility_fraction", "0.3"},
                     {"gate_min_hits", "1"},
                     {"visibility_h_res", pixel},
                     {"visibility_v_res", pixel}};
  const auto published = [](const char* method, const Values& values) {
    return Request{.method = method, .presets = {"reference"}, .values = values};
  };
  std::vector requests{published("fusion", {}),
                       published("range", range),
                       published("scan-ratio", scan_ratio),
                       published("range-scan-ratio", both),
                       published("temporal", {{"min_hits", "2"}}),
                       published("temporal", gated)};
  if (protocol.frames > 0) requests.front().presets.emplace_back("short-window");
  return requests;
}

}  // namespace

const Protocol& find_protocol(std::string_view name) {
  static const std::vector<Protocol> protocols{{.name = "av2",
                                                .layouts = {"Argoverse 2"},
                                                .sequence = "0b5142c1-420b-3fea-9e98-b87327ae22c6",
                                                .frames = 12,
                                                .stride = 3,
                                                .lowest_z = -1.4,
                                                .min_votes = 2},
                                               {.name = "nuscenes",
                                                .layouts = {"nuScenes"},
                                                .sequence = "scene-0757",
                                                .frames = 12,
                                                .stride = 3,
                                                .lowest_z = -1.6,
                                                .pixel = 2.5,
                                                .max_surface_hits = 5,
                                                .guards_ground = true},
                                               {.name = "semantickitti",
                                                .layouts = {"SemanticKITTI", "DynamicMap_Benchmark"},
                                                .sequence = "00",
                                                .spans = {{"00", 4390, 4530}, {"05", 2350, 2670}},
                                                .guards_ground = true}};
  const auto found = std::ranges::find(protocols, name, &Protocol::name);
  if (found == protocols.end())
    throw UsageError(std::format("There is no protocol {}; use av2, nuscenes or semantickitti.", excerpt(name)));
  return *found;
}

void choose_protocol_frames(const Protocol& protocol, ScenePlan& plan, const OpenOptions& options) {
  if (!std::ranges::contains(protocol.layouts, plan.name)) {
    throw InputError(std::format("{}: the {} protocol is for the {} layout, and this is {}.", plan.scans.front().path,
                                 protocol.name, protocol.layouts.front(), plan.name));
  }
  if (protocol.frames > 0) choose_strided(protocol, plan);
  if (protocol.frames == 0 && !options.frames) choose_span(protocol, plan);
  for (PlannedScan& scan : plan.scans) scan.mount = Pose::Identity();  // rays start at the vehicle's origin
  plan.scores_unlabelled = true;
}

std::vector<Request> protocol_requests(const Protocol& protocol, std::vector<std::string> methods, double ground_z) {
  const std::vector<Request> published = published_requests(protocol, ground_z);
  const auto add_once = [&](const std::string& name) {
    if (!std::ranges::contains(methods, name)) methods.push_back(name);
  };
  if (methods.empty()) {
    for (const Request& request : published) add_once(request.method);
    for (const Method& method : all_methods()) {
      if (method.needs == std::vector{Need::kPoses}) add_once(method.name);
    }
  }
  std::vector<Request> requests;
  for (const std::string& name : methods) {
    const auto is_its = [own = find_method(name).name](const Request& request) { return request.method == own; };
    std::ranges::copy_if(published, std::back_inserter(requests), is_its);
    if (std::ranges::none_of(published, is_its)) requests.push_back({.method = find_method(name).name});
  }
  return requests;
}

}  // namespace stillmap

#include "core/session/poses/diagnosis.h"

#include <format>

#include "core/formats/text.h"

namespace stillmap {

std::string Diagnosis::Offer::flag() const {
  std::string text = std::format("--{} {}", option, value);
  std::ranges::replace(text, '_', '-');
  return text;
}

Json Diagnosis::to_json() const {
  constexpr std::array kSources{"given", "fixed", "fixed", "estimated", "none"};
  constexpr std::array kVerdicts{"unchecked", "good", "off", "wrong", "no-overlap"};
  Json choices = Json::array();
  for (const Offer& offer : offers)
    choices.push_back({{"label", offer.label}, {"flag", offer.flag()}, {"options", {{offer.option, offer.value}}}});
  return {{"source", kSources.at(static_cast<std::size_t>(source))},
          {"reading", reading},
          {"fit", kVerdicts.at(static_cast<std::size_t>(check.verdict))},
          {"error", check.links.empty() ? Json() : Json(error)},
          {"problem", problem.empty() ? Json() : Json(problem)},
          {"offers", choices}};
}

std::string name_scans(const std::vector<std::size_t>& indices, const std::vector<ScanInfo>& scans) {
  const std::string first = std::format("scan {} ({})", indices.front(), scans[indices.front()].name);
  return indices.size() == 1 ? first : std::format("{} and {}", first, counted(indices.size() - 1, "later scan"));
}

std::string say_unrefined(const std::vector<std::size_t>& lost, const std::vector<ScanInfo>& scans) {
  return std::format("Refinement found no fit for {}, where the given motion is kept.", name_scans(lost, scans));
}

}  // namespace stillmap

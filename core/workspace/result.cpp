#include "core/workspace/result.h"

#include <algorithm>
#include <format>
#include <numeric>

#include "core/base/error.h"
#include "core/score/metrics.h"

namespace stillmap {
namespace {

std::uint32_t count_removed(std::span<const Label> labels) {
  std::uint32_t count = 0;
  for (const Label label : labels) count += static_cast<std::uint8_t>(label);
  return count;
}

}  // namespace

void join_parts(std::span<const ResultPtr> parts, Result& result) {
  const bool needs_all = result.recipe.join == Recipe::Join::kAnd;
  result.labels = parts.front()->labels;
  for (const ResultPtr& part : parts.subspan(1))
    (needs_all ? fold_labels<std::bit_and<>> : fold_labels<std::bit_or<>>)(result.labels, part->labels);

  std::string name;
  double compute_ms = 0;
  Json summaries = Json::array(), warnings = Json::array();
  for (const ResultPtr& part : parts) {
    if (!name.empty()) name += needs_all ? " AND " : " OR ";
    name += part->summary.at("algorithm").get<std::string>();
    compute_ms += part->summary.at("compute_ms").get<double>();
    summaries.push_back(part->summary);
    for (const Json& warning : part->summary.at("warnings")) {
      if (!std::ranges::contains(warnings, warning)) warnings.push_back(warning);
    }
  }
  result.summary = {{"algorithm", name},
                    {"mode", summaries.front().at("mode")},
                    {"presets", Json::array()},
                    {"non_finite_points", summaries.front().at("non_finite_points")},
                    {"parameters", Json::object()},
                    {"automatic", Json::array()},
                    {"compute_ms", compute_ms},
                    {"warnings", warnings},
                    {"parts", summaries}};
}

void count_labels(const Sequence& map, std::span<const Truth> truth, ThreadPool& pool, Result& result) {
  std::vector<Confusion> confusions(truth.empty() ? 0 : map.size());
  result.removed_per_scan.resize(map.size());
  pool.for_each(map.size(), [&](std::size_t scan) {
    const auto labels = map.of_scan<Label>(result.labels, scan);
    result.removed_per_scan[scan] = count_removed(labels);
    if (!truth.empty()) confusions[scan].add(labels, map.of_scan(truth, scan));
  });
  Confusion total;
  for (const Confusion& of_scan : confusions) {
    total.true_positives += of_scan.true_positives;
    total.false_positives += of_scan.false_positives;
    total.true_negatives += of_scan.true_negatives;
    total.false_negatives += of_scan.false_negatives;
    result.missed_per_scan.push_back(static_cast<std::uint32_t>(of_scan.false_negatives));
    result.wrong_per_scan.push_back(static_cast<std::uint32_t>(of_scan.false_positives));
  }
  const std::size_t removed =
      std::reduce(result.removed_per_scan.begin(), result.removed_per_scan.end(), std::size_t{0});
  const std::size_t points = map.point_count();
  result.summary["total_points"] = points;
  result.summary["kept_points"] = points - removed;
  result.summary["removed_points"] = removed;
  result.summary["removed_ratio"] =
      static_cast<double>(removed) / static_cast<double>(std::max<std::size_t>(points, 1));
  if (!truth.empty()) result.summary["scores"] = total.to_json();
}

std::span<const Label> check_labels(const Bytes& labels, const Sequence& map) {
  const std::size_t points = map.point_count();
  if (labels.size() != points) {
    throw UsageError(std::format("There are {} labels for the scene's {} points.", labels.size(), points));
  }
  std::uint8_t bits = 0;
  for (const std::uint8_t label : labels) bits |= label;
  if (bits > 1) {
    throw UsageError("A label must be 0 (kept) or 1 (removed).");
  }
  return {reinterpret_cast<const Label*>(labels.data()), labels.size()};
}

Json join_explanations(const std::vector<Json>& parts, Recipe::Join join) {
  Json joined = parts.front();
  if (parts.size() == 1) return joined;
  for (const Json& part : std::span(parts).subspan(1)) {
    for (const char* list : {"reasons", "testimony"})
      std::ranges::copy(part.at(list), std::back_inserter(joined[list]));
    joined["evidence"].update(part.at("evidence"));
  }
  const auto votes = std::ranges::count_if(parts, [](const Json& part) { return part.at("removed").get<bool>(); });
  const bool needs_all = join == Recipe::Join::kAnd;
  joined["removed"] = needs_all ? votes == std::ssize(parts) : votes > 0;
  joined["reasons"].push_back(std::format("It is removed by {} of the {} methods, and {}.", votes, parts.size(),
                                          needs_all ? "AND needs them all" : "OR needs only one"));
  return joined;
}

}  // namespace stillmap

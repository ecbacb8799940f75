#include "core/workspace/workspace.h"

#include "core/base/error.h"
#include "core/base/job.h"
#include "core/score/map_scores.h"
#include "core/workspace/boxed_scene.h"

namespace stillmap {
namespace {

/// Two sides, each of them two masks and their join.
constexpr std::size_t kLatestResults = 6;

/// Does `work` with `runner`, or with one that sees the part's own boxes.
template <class Work>
Task<Json> with_boxes(const Recipe::Part& part, Scene& scene, Runner& runner, ThreadPool& pool, Work work) {
  if (part.boxes.empty()) co_return co_await work(runner);
  BoxedScene boxed(scene, part.boxes);
  Runner own(boxed, pool, 0);
  co_return co_await work(own);
}

Task<> append_labels(Buffer<Label>& all, std::span<const Label> labels) {
  const std::size_t first = all.size();
  all.resize(first + labels.size());
  std::ranges::copy(labels, all.data() + first);
  co_return;
}

}  // namespace

Workspace::Workspace(std::unique_ptr<Scene> scene, ThreadPool& pool, std::size_t evidence_bytes)
    : scene_(std::move(scene)), pool_(pool), runner_(unscored_, pool, evidence_bytes) {}

Task<std::span<const Truth>> Workspace::truth() {
  if (!truth_.empty() || !scene_->has_truth()) co_return truth_;
  const Sequence& map = scene_->map();
  Buffer<Truth> all(map.point_count());
  for (std::size_t scan = 0; scan < map.size(); ++scan)
    std::ranges::copy(co_await scene_->truth(scan), all.data() + map.first_point(scan));
  if (truth_.empty()) truth_ = std::move(all);  // another job may have got there first
  co_return truth_;
}

Task<std::shared_ptr<Result>> Workspace::produce(Recipe recipe, Runner& runner) {
  const auto result = std::make_shared<Result>(Result{.recipe = std::move(recipe)});
  const std::vector<Recipe::Part>& parts = result->recipe.parts;
  if (parts.size() == 1) {
    result->labels.reserve(scene_->map().point_count());
    const LabelSink sink = [&](std::size_t, std::span<const Label> labels) {
      return append_labels(result->labels, labels);
    };
    result->summary = co_await with_boxes(parts.front(), unscored_, runner, pool_,
                                          [&](Runner& chosen) { return chosen.run(parts.front().request, sink); });
  } else {
    std::vector<ResultPtr> results;
    results.reserve(parts.size());
    for (const Recipe::Part& part : parts) results.push_back(co_await recall({.parts = {part}}));
    join_parts(results, *result);
  }
  count_labels(scene_->map(), co_await truth(), pool_, *result);
  co_return result;
}

Task<ResultPtr> Workspace::run(Recipe recipe) {
  const ResultPtr result = co_await produce(std::move(recipe), runner_);
  latest_.remove_if([&](const ResultPtr& earlier) { return earlier->recipe == result->recipe; });
  latest_.push_front(result);
  if (latest_.size() > kLatestResults) latest_.pop_back();
  co_return result;
}

Task<ResultPtr> Workspace::recall(Recipe recipe) {
  const auto found = std::ranges::find(latest_, recipe, &Result::recipe);
  if (found == latest_.end()) co_return co_await run(std::move(recipe));
  latest_.splice(latest_.begin(), latest_, found);
  co_return latest_.front();
}

Task<std::vector<ResultPtr>> Workspace::recall_all(std::vector<Recipe> recipes) {
  if (recipes.size() > 8) throw UsageError("A picture can carry at most 8 results.");
  std::vector<ResultPtr> results;
  results.reserve(recipes.size());
  for (Recipe& recipe : recipes) results.push_back(co_await recall(std::move(recipe)));
  co_return results;
}

Task<Json> Workspace::summarise(Recipe recipe) { co_return (co_await produce(std::move(recipe), runner_))->summary; }

Task<Json> Workspace::assess(Recipe recipe) {
  Runner fresh(unscored_, pool_, 0);
  const auto result = co_await produce(std::move(recipe), fresh);
  if (scene_->has_truth()) {
    const TruthSource truth_of = [&](std::size_t scan) { return scene_->truth(scan); };
    result->summary["map_scores"] = (co_await score_map(scene_->map(), result->labels, truth_of, pool_)).to_json();
  }
  co_return result->summary;
}

Task<Json> Workspace::explain(Recipe recipe, std::size_t point) {
  std::vector<Json> explanations;
  explanations.reserve(recipe.parts.size());
  for (const Recipe::Part& part : recipe.parts) {
    explanations.push_back(co_await with_boxes(part, unscored_, runner_, pool_,
                                               [&](Runner& chosen) { return chosen.explain(part.request, point); }));
  }
  Json explanation = join_explanations(explanations, recipe.join);
  if (const auto actual = co_await truth(); !actual.empty())
    explanation["truth"] = std::array{"static", "moving", "unscored"}.at(static_cast<std::size_t>(actual[point]));
  co_return explanation;
}

Task<Json> Workspace::score(Bytes labels) {
  if (!scene_->has_truth()) throw InputError("The scene has no ground truth to score against.");
  Confusion confusion;
  confusion.add(check_labels(labels, scene_->map()), co_await truth());
  co_return confusion.to_json();
}

Task<std::vector<std::string>> Workspace::export_files(Bytes labels, ExportRequest request) {
  const auto checked = check_labels(labels, scene_->map());
  const auto target = make_export(*scene_, request, pool_);
  for (std::size_t scan = 0; scan < scene_->map().size(); ++scan) {
    if (request.content != "map") co_await report_progress("Writing " + request.content, scan, scene_->map().size());
    co_await target->add(scan, scene_->map().of_scan(checked, scan));
  }
  co_await target->finish();
  co_return target->warnings();
}

Json Workspace::plan_export(const ExportRequest& request) {
  const auto target = make_export(*scene_, request, pool_);
  return {{"paths", target->paths()}, {"losses", target->warnings()}};
}

}  // namespace stillmap

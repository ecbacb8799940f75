#include "core/session/compare.h"

#include "core/base/error.h"
#include "core/score/map_scores.h"
#include "core/session/collect_labels.h"

namespace stillmap {

Task<Json> compare_methods(Scene& scene, std::vector<Request> requests, ThreadPool& pool) {
  Runner runner(scene, pool, 0);  // no evidence is kept, so that each method's time is its own
  Json results = Json::array();
  for (const Request& request : requests) {
    Buffer<Label> labels;
    const LabelSink sink = scene.has_truth() ? collect_labels(labels) : nullptr;
    try {
      results.push_back(co_await runner.run(request, sink));
    } catch (const InputError& error) {
      results.push_back({{"algorithm", request.method}, {"skipped", error.what()}});
      continue;
    }
    if (!scene.has_truth()) continue;
    const TruthSource truth_of = [&](std::size_t scan) { return scene.truth(scan); };
    results.back()["map_scores"] = (co_await score_map(scene.map(), labels, truth_of, pool)).to_json();
  }
  co_return results;
}

}  // namespace stillmap

#pragma once

#include <vector>

#include "core/methods/request.h"
#include "core/session/scene.h"

namespace stillmap {

/// Runs each request in turn, and gives an array in the same order. An entry is the run's summary, which gains
/// `map_scores` (`sa`, `da`, `aa` and `ha`, in percent) if the scene has ground truth, or is
/// `{algorithm, skipped: sentence}` if the scene lacks what the method needs.
Task<Json> compare_methods(Scene& scene, std::vector<Request> requests, ThreadPool& pool);

}  // namespace stillmap

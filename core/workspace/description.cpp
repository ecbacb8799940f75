#include "core/workspace/description.h"

#include "core/base/error.h"
#include "core/cloud/coordinates.h"
#include "core/cloud/frames.h"
#include "core/methods/registry.h"
#include "core/session/plan.h"
#include "core/workspace/boxed_scene.h"
#include "core/workspace/intensity.h"

namespace stillmap {
namespace {

void describe_plans(Scene& scene, Json& description) {
  description["lacking"] = Json::object();
  for (const Method& method : all_methods()) {
    try {
      make_plan({.method = method.name}, scene);
    } catch (const InputError& error) {
      description["lacking"][method.name] = error.what();
    }
  }
  // Nothing but boxes can clean a lone scan, and a viewer can draw them.
  const bool is_lone = scene.scans().size() == 1 && !scene.has_separate_map() && !scene.model();
  std::optional<BoxedScene> boxed;
  try {
    description["default_method"] = make_plan({}, is_lone ? boxed.emplace(scene, BoxEdits()) : scene).method.name;
  } catch (const InputError&) {
    description["default_method"] = nullptr;
  }
}

}  // namespace

Json describe_for_viewing(Scene& scene) {
  Json timeline = Json::array(), frames = Json::array(), path = Json::array();
  for (const ScanInfo& scan : scene.map().infos()) {
    timeline.push_back({{"name", scan.name}, {"points", scan.point_count}, {"stamp", scan.stamp}});
  }
  for (const IndexRange scans : frames_of(scene.map().infos())) frames.push_back(Json::array({scans.begin, scans.end}));
  for (const ScanInfo& scan : scene.scans().infos()) path.push_back(coordinates(scan.origin()));
  Json description = scene.describe();
  description["timeline"] = std::move(timeline);
  description["frame_scans"] = std::move(frames);
  description["path"] = std::move(path);
  description["has_intensity"] = has_intensity(scene);
  describe_plans(scene, description);
  return description;
}

}  // namespace stillmap

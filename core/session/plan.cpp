#include "core/session/plan.h"

#include <format>

#include "core/base/error.h"
#include "core/formats/layouts/layout.h"
#include "core/methods/common/replay.h"
#include "core/methods/registry.h"

namespace stillmap {
namespace {

const Method& default_method(Scene& scene) {
  if (!scene.model() && scene.has_boxes() && scene.describe()["layout"] == kKittiObject) return find_method("box");
  if (scene.model()) return find_method("gdg");
  if (scene.has_separate_map()) return find_method("range");
  return find_method(scene.has_boxes() && scene.scans().size() == 1 ? "box" : "sightline");
}

void check_needs(const Method& method, Mode mode, Scene& scene) {
  for (const Need need : method.needs) {
    if (need == Need::kPoses && !scene.has_poses()) {
      throw InputError(std::format(
          "{} needs each scan's pose: add a pose file, or give \"fixed\" as the poses if the sensor stands still.",
          method.name));
    }
    if (need == Need::kBoxes && !scene.has_boxes()) {
      throw InputError(std::format("{} needs boxes round the objects: add a JSON or CSV file of them.", method.name));
    }
  }
  if (mode == Mode::kSingle && !(scene.has_separate_map() && scene.scans().size() == 1)) {
    throw InputError("Single mode needs exactly one scan and a separate map.");
  }
  if (mode == Mode::kOnline && scene.has_separate_map())
    throw InputError("Online mode filters the scans themselves, so it takes no separate map.");
  if (mode == Mode::kSequence && scene.scans().size() > kMaxScans) {
    throw InputError(std::format("A sequence can have at most {} scans, and this has {}: take it in parts.", kMaxScans,
                                 scene.scans().size()));
  }
}

}  // namespace

Plan make_plan(const Request& request, Scene& scene) {
  const Method& method = request.method.empty() ? default_method(scene) : find_method(request.method);
  const bool single = scene.has_separate_map() && scene.scans().size() == 1 && includes(method.modes, Mode::kSingle);
  const Mode mode = request.mode.value_or(single ? Mode::kSingle : Mode::kSequence);
  Plan plan{.method = method, .settings = make_settings(method, mode, request, scene.model())};
  check_needs(method, mode, scene);
  return plan;
}

std::string Plan::evidence_key() const {
  return std::format("{} {} {}", method.name, mode_name(settings.mode()), settings.to_json(Affects::kEvidence).dump());
}

std::unique_ptr<Gatherer> Plan::gatherer(const Inputs& inputs) const {
  if (settings.mode() == Mode::kOnline)
    return std::make_unique<Replay>(method.online_gatherer(settings, inputs.pool), inputs.scans);
  return method.gatherer(settings, inputs);
}

}  // namespace stillmap

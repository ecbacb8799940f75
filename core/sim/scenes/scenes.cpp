#include "core/sim/scenes/scenes.h"

namespace stillmap::sim {

std::span<const SceneModel> scene_models() {
  static constexpr std::array<SceneModel, 1> kModels{{
      {"street", "Street", "A drive up a tree-lined street, among cars, buses, cyclists and people who stop.",
       "spinning-64", 44, 0.2, street},
  }};
  return kModels;
}

}  // namespace stillmap::sim

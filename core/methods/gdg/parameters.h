#pragma once

#include "core/methods/method.h"

namespace stillmap::gdg {

/// Those that shape the model. A saved model fixes them.
std::vector<Parameter> build_parameters();

/// Those that apply a model.
std::vector<Parameter> use_parameters();

std::vector<Preset> presets();

}  // namespace stillmap::gdg

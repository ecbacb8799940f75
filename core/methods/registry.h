#pragma once

#include "core/methods/method.h"

namespace stillmap {

const std::vector<Method>& all_methods();

/// Accepts underscores for hyphens. Throws UsageError.
const Method& find_method(std::string_view name);

/// The defaults, then the saved model's values, then the request's presets, then its values. Throws UsageError.
Settings make_settings(const Method& method, Mode mode, const Request& request,
                       std::shared_ptr<const ModelFile> model = nullptr);

/// Every method with its modes, presets and parameters.
Json describe_methods();

}  // namespace stillmap

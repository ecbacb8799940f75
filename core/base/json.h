#pragma once

#include <nlohmann/json.hpp>

namespace stillmap {

/// Keeps keys in the order written, so that reports read in a sensible order.
using Json = nlohmann::ordered_json;

}  // namespace stillmap

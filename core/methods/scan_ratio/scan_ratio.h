#pragma once

#include "core/methods/method.h"

namespace stillmap {

/// Removes what stands on the ground in the map where a scan sees only ground.
Method scan_ratio_method();

/// Scan-ratio voting as a part of another method. `prefix` goes before the names that could clash there.
namespace scan_ratio_part {

std::vector<Parameter> parameters(const std::string& prefix);
std::vector<Preset::Assignment> reference_values(const std::string& prefix);
void choose(Settings& settings, const DataProfile& data, const std::string& prefix);
std::unique_ptr<Gatherer> gatherer(const Settings& settings, const Inputs& inputs, const std::string& prefix);
std::unique_ptr<Rule> rule(const Settings& settings, std::size_t scans, const std::string& prefix);

}  // namespace scan_ratio_part
}  // namespace stillmap

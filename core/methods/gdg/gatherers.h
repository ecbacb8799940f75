#pragma once

#include "core/methods/gdg/config.h"
#include "core/methods/method.h"

namespace stillmap::gdg {

/// Throws UsageError if the settings contradict each other.
Config read_config(const Settings& settings);

/// The settings' saved model, or else one learned from the scans, as a file.
Task<Bytes> model_file(Settings settings, Inputs inputs);

std::unique_ptr<Gatherer> gatherer(const Settings& settings, const Inputs& inputs);

/// Without a saved model, the first frames pass unchanged while the background is learned from them.
std::unique_ptr<OnlineGatherer> online_gatherer(const Settings& settings, ThreadPool& pool);

}  // namespace stillmap::gdg

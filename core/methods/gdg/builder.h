#pragma once

#include "core/methods/gdg/model.h"
#include "core/methods/method.h"

namespace stillmap::gdg {

/// Learns the background from the frames that the config names. Its `parameters` are left for the caller.
Task<Model> build_model(Sequence& scans, BuildConfig config, ThreadPool& pool, Findings& findings);

}  // namespace stillmap::gdg

#pragma once

#include "core/base/thread_pool.h"
#include "core/cloud/sequence.h"

namespace stillmap {

/// Whether the surroundings shift from scan to scan although the poses stand still. Traffic does not count, and nor
/// does a single jolt. It judges the first sensor of a rig.
Task<bool> surroundings_shift(Sequence& scans, ThreadPool& pool);

}  // namespace stillmap

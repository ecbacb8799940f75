#pragma once

#include "core/session/cloud_loader.h"

namespace stillmap {

enum class StoredFrame : std::uint8_t {
  kUnclear,
  kSensor,       // the poses have still to be applied
  kMap,          // they have been
  kProbablyMap,  // or else they are wrong: the scans fit each other better without them
};

/// Judges from the points whether clouds are stored in their sensor's frame or in the map's. `poses` are the sensor's.
Task<StoredFrame> find_stored_frame(std::span<const LoadedCloud> clouds, std::span<const Pose> poses, ThreadPool& pool);

}  // namespace stillmap

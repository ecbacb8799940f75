#pragma once

#include <cmath>
#include <cstdint>

#include "core/base/thread_pool.h"
#include "core/cloud/sequence.h"

namespace stillmap {

/// A byte for each point of a sequence, then a block of padding. The points at or above a level cover every surface
/// evenly, about `level_spacing(level)` apart.
using DetailLevels = Buffer<std::uint8_t>;

constexpr int kLevelsPerOctave = 8;
constexpr double kDetailVoxel = 0.1;  // metres
constexpr int kVoxelLevel = 6 * kLevelsPerOctave;

inline double level_spacing(int level) {
  return kDetailVoxel * std::exp2(static_cast<double>(level - kVoxelLevel) / kLevelsPerOctave);
}

/// A point's level comes from the coarsest voxel grid in which it is the first point of its voxel.
Task<DetailLevels> rank_detail(Sequence& sequence, ThreadPool& pool);

}  // namespace stillmap

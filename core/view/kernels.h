#pragma once

#include <cstdint>

#include "core/view/pieces.h"

namespace stillmap {

/// Three affine functions of a point. Kernels write whole vectors, so their outputs need Points::padded() room.
using Rows = Eigen::Matrix<float, 3, 4>;

/// For each point, the voxel that `to_voxels` puts it in: a hash of its block of 8 x 8 x 8 voxels, and its Morton
/// index there.
void locate_voxels(const Piece& piece, const Rows& to_voxels, std::uint32_t* blocks, std::uint32_t* voxels);

/// At this depth in metres, a point's priority equals its detail level.
constexpr float kReferenceDepth = 128;
constexpr int kMaxPriority = 127;

/// For each point, its detail level less a level for each step of depth, from 1 to kMaxPriority; 0 if out of view.
/// `to_clip` gives clip x, clip y and depth.
void prioritise(const Piece& piece, const Rows& to_clip, const std::uint8_t* levels, std::uint8_t* priorities);

}  // namespace stillmap

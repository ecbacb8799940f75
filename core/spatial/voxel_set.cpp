#include "core/spatial/voxel_set.h"

#include <format>

#include "core/base/error.h"

namespace stillmap {
namespace {

constexpr std::size_t kMaxBricks = VoxelSet::kAbsent / Brick::kVoxels;

/// Calls `visit(lane, brick, bit)` for each believed point, asking `brick_of(voxel)` only when the brick changes.
template <class BrickOf, class Visit>
void for_each_voxel(const VoxelBlock& voxels, const BrickOf& brick_of, const Visit& visit) {
  std::optional<std::uint64_t> last_key;
  std::uint32_t brick = 0;
  for (std::size_t lane = 0; lane < kBlock; ++lane) {
    if (voxels.believed[lane] == 0) continue;
    const Voxel voxel = voxels[lane];
    if (const std::uint64_t key = Brick::key_of(voxel); key != last_key) {
      brick = brick_of(voxel);
      last_key = key;
    }
    visit(lane, brick, Brick::bit_of(voxel));
  }
}

}  // namespace

void VoxelSet::clear() {
  numbers_.clear();
  bricks_.clear();
  group_corners_.clear();
}

std::uint32_t VoxelSet::insert(const Brick& brick) {
  const auto [entry, is_new] =
      numbers_.try_emplace(Brick::key_of(brick.corner), static_cast<std::uint32_t>(bricks_.size()));
  if (is_new) {
    if (bricks_.size() == kMaxBricks)
      throw InputError(std::format("The map has too many voxels of {} m: use larger ones.", voxel_size_));
    if (bricks_.size() % kGroup == 0) group_corners_.emplace_back();
    group_corners_.back().extend(brick.corner);
    bricks_.push_back(brick);
  }
  bricks_[entry->second].occupied |= brick.occupied;
  return entry->second;
}

void VoxelSet::insert(const Scan& scan, const ReturnLimits& limits, std::uint32_t* slots) {
  VoxelBlock voxels;
  Lanes<std::uint32_t> unwanted;
  for (std::size_t block = 0; block < scan.points.block_count(); ++block) {
    voxels.load(scan, block, limits, voxel_size_, voxel_height_);
    std::uint32_t* const out = slots == nullptr ? unwanted.data() : slots + (block * kBlock);
    std::fill_n(out, kBlock, kAbsent);
    for_each_voxel(
        voxels, [&](const Voxel& voxel) { return insert({.corner = Brick::corner_of(voxel)}); },
        [&](std::size_t lane, std::uint32_t brick, std::uint32_t bit) {
          bricks_[brick].occupied |= std::uint64_t{1} << bit;
          out[lane] = (brick * Brick::kVoxels) + bit;
        });
  }
}

void VoxelSet::find_slots(const Scan& scan, std::size_t block, const ReturnLimits& limits,
                          Lanes<std::uint32_t>& slots) const {
  VoxelBlock voxels;
  voxels.load(scan, block, limits, voxel_size_, voxel_height_);
  slots.fill(kAbsent);
  for_each_voxel(
      voxels, [&](const Voxel& voxel) { return find_brick(voxel); },
      [&](std::size_t lane, std::uint32_t brick, std::uint32_t bit) {
        if (brick != kAbsent) slots[lane] = (brick * Brick::kVoxels) + bit;
      });
}

VoxelBox VoxelSet::bounds() const {
  VoxelBox box;
  for (const Brick& brick : bricks_) {
    if (box.contains(brick.corner) && box.contains(brick.voxel(Brick::kVoxels - 1))) continue;
    for_each_bit(brick.occupied, [&](std::uint32_t bit) { box.extend(brick.voxel(bit)); });
  }
  return box;
}

}  // namespace stillmap

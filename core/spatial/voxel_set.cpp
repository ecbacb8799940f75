#include "core/spatial/voxel_set.h"

#include <format>

#include "core/base/error.h"

namespace stillmap {
namespace {

constexpr std::size_t kMaxBricks = VoxelSet::kAbsent / Brick::kVoxels;

/// Gives each believed point its slot, and the others kAbsent. `number_of(brick)` is asked once for each run of points
/// in one brick. Runs are too short to predict, so they are found without branching.
template <class NumberOf>
void assign_slots(const VoxelBlock& voxels, std::uint32_t* slots, const NumberOf& number_of) {
  Lanes<std::uint32_t> bits, starts_run;
  for (std::size_t lane = 0; lane < kBlock; ++lane) bits[lane] = Brick::bit_of(voxels[lane]);
  starts_run[0] = 0;
  for (std::size_t lane = 1; lane < kBlock; ++lane) {
    const auto change = [lane](const Lanes<std::int32_t>& values) { return values[lane] ^ values[lane - 1]; };
    const int changes = change(voxels.x) | change(voxels.y) | change(voxels.z) | change(voxels.believed);
    starts_run[lane] = static_cast<std::uint32_t>((changes & ~3) != 0);
  }

  Lanes<std::uint32_t> run_of, last_lane;
  Lanes<std::uint64_t> occupied;
  std::uint32_t last_run = 0;
  std::uint64_t so_far = 0;
  for (std::uint32_t lane = 0; lane < kBlock; ++lane) {
    run_of[lane] = last_run += starts_run[lane];
    occupied[last_run] = so_far = (so_far & (std::uint64_t{starts_run[lane]} - 1)) | (std::uint64_t{1} << bits[lane]);
    last_lane[last_run] = lane;
  }

  Lanes<std::uint32_t> first_slot;
  for (std::uint32_t run = 0; run <= last_run; ++run) {
    const std::uint32_t lane = last_lane[run];
    const std::uint32_t number =
        voxels.believed[lane] == 0
            ? VoxelSet::kAbsent
            : number_of(Brick{.corner = Brick::corner_of(voxels[lane]), .occupied = occupied[run]});
    first_slot[run] = number == VoxelSet::kAbsent ? number : number * Brick::kVoxels;
  }
  for (std::size_t lane = 0; slots != nullptr && lane < kBlock; ++lane)
    slots[lane] = first_slot[run_of[lane]] | bits[lane];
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

void VoxelSet::insert(const Scan& scan, IndexRange blocks, const ReturnLimits& limits, std::uint32_t* slots) {
  VoxelBlock voxels;
  for (std::size_t block = blocks.begin; block < blocks.end; ++block) {
    voxels.load(scan, block, limits, voxel_size_, voxel_height_);
    assign_slots(voxels, slots == nullptr ? nullptr : slots + (block * kBlock),
                 [&](const Brick& brick) { return insert(brick); });
  }
}

void VoxelSet::find_slots(const Scan& scan, std::size_t block, const ReturnLimits& limits,
                          Lanes<std::uint32_t>& slots) const {
  VoxelBlock voxels;
  voxels.load(scan, block, limits, voxel_size_, voxel_height_);
  assign_slots(voxels, slots.data(), [&](const Brick& brick) { return find_brick(brick.corner); });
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

#include "core/methods/gdg/persistence.h"

namespace stillmap::gdg {
namespace {

// Foliage, and far surfaces under a pattern that does not repeat, are persistent only in the larger voxels.
constexpr std::array kVoxelSizes{0.3, 0.6, 1.2};

constexpr double kMinSpan = 0.75;  // of the frames, from a voxel's first return to its last

}  // namespace

Persistence::Sighting::Sighting() : groups_(kVoxelSizes.begin(), kVoxelSizes.end()), returns_(kVoxelSizes.size()) {}

void Persistence::Sighting::group(const Scan& cloud) {
  for (std::size_t scale = 0; scale < groups_.size(); ++scale) {
    groups_[scale].group(cloud);
    returns_[scale].assign(groups_[scale].size(), 0);
    for (std::size_t i = 0; i < cloud.points.size(); ++i) {
      if (const std::uint32_t group = groups_[scale].of_point(i); group != VoxelGroups::kAbsent)
        ++returns_[scale][group];
    }
  }
}

Persistence::Persistence(double share) : share_(share) {
  for (const double size : kVoxelSizes) scales_.push_back({.voxels = VoxelSet(size)});
}

void Persistence::add(const Sighting& frame) {
  ++frames_;
  for (std::size_t s = 0; s < scales_.size(); ++s) {
    Scale& scale = scales_[s];
    for (const Brick& brick : frame.groups_[s].set().bricks()) scale.voxels.insert(brick);
    scale.by_slot.resize(scale.voxels.slot_count());
    for (std::size_t group = 0; group < frame.groups_[s].size(); ++group) {
      Tally& tally = scale.by_slot[scale.slot(frame.groups_[s].voxels()[group])];
      tally.last_frame = static_cast<std::uint16_t>(frames_);
      if (tally.frames++ == 0) tally.first_frame = tally.last_frame;
      tally.returns += frame.returns_[s][group];
    }
  }
}

/// A wall that traffic often hides keeps coming back, while a vehicle that waits at the lights is there in one stretch.
bool Persistence::persists(const Tally& tally) const {
  const auto frames = static_cast<double>(frames_);
  return tally.frames >= share_ * frames &&
         tally.last_frame - tally.first_frame + 1 >= std::max(share_, kMinSpan) * frames;
}

void Persistence::keep_background(const Sighting& frame, Scan& cloud) const {
  std::vector<std::vector<std::uint8_t>> is_background(scales_.size());
  for (std::size_t s = 0; s < scales_.size(); ++s) {
    for (std::size_t group = 0; group < frame.groups_[s].size(); ++group) {
      const Tally tally = scales_[s].by_slot[scales_[s].slot(frame.groups_[s].voxels()[group])];
      // A vehicle that enters a large voxel raises its returns above the usual.
      const bool as_usual = s == 0 || frame.returns_[s][group] <= (1.5 * tally.returns / tally.frames) + 1;
      is_background[s].push_back(static_cast<std::uint8_t>(persists(tally) && as_usual));
    }
  }
  for (std::size_t i = 0; i < cloud.points.size(); ++i) {
    if (frame.groups_.front().of_point(i) == VoxelGroups::kAbsent) continue;
    const auto says_background = [&](std::size_t s) { return is_background[s][frame.groups_[s].of_point(i)] != 0; };
    if (std::ranges::none_of(std::views::iota(std::size_t{0}, scales_.size()), says_background)) leave_out(cloud, i);
  }
}

}  // namespace stillmap::gdg

#include "core/methods/gdg/persistence.h"

namespace stillmap::gdg {
namespace {

// Foliage, and far surfaces under a pattern that does not repeat, are persistent only in the larger voxels.
constexpr std::array kVoxelSizes{0.3, 0.6, 1.2};

double env(const char* n, double d) { return getenv(n) ? atof(getenv(n)) : d; }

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
      ++tally.frames;
      tally.returns += frame.returns_[s][group];
    }
  }
}

void Persistence::keep_background(const Sighting& frame, Scan& cloud) const {
  std::vector<std::vector<std::uint8_t>> is_background(scales_.size());
  const double kS = env("SC", 3), kA = env("KA", 1.5), kB = env("KB", 1), kF = env("KF", 1e9), kP = env("KP", share_);
  for (std::size_t s = 0; s < scales_.size(); ++s) {
    for (std::size_t group = 0; group < frame.groups_[s].size(); ++group) {
      const Tally tally = scales_[s].by_slot[scales_[s].slot(frame.groups_[s].voxels()[group])];
      // A vehicle that enters a large voxel raises its returns above the usual.
      const bool as_usual = frame.returns_[s][group] <= ((s == 0 ? kF : kA) * tally.returns / tally.frames) + kB;
      is_background[s].push_back(static_cast<std::uint8_t>(
          s < kS && tally.frames >= (s == 0 ? share_ : kP) * static_cast<double>(frames_) && as_usual));
    }
  }
  for (std::size_t i = 0; i < cloud.points.size(); ++i) {
    if (frame.groups_.front().of_point(i) == VoxelGroups::kAbsent) continue;
    const auto says_background = [&](std::size_t s) { return is_background[s][frame.groups_[s].of_point(i)] != 0; };
    if (std::ranges::none_of(std::views::iota(std::size_t{0}, scales_.size()), says_background)) leave_out(cloud, i);
  }
}

}  // namespace stillmap::gdg

#include "core/methods/fusion/carving.h"

namespace stillmap {
namespace {

class FreeSpaceCarver : public Carver {
 public:
  FreeSpaceCarver(CarvingConfig config, double carve_margin, double ground_margin)
      : Carver(std::move(config)),
        carve_margin_(carve_margin),
        ground_margin_(ground_margin),
        hits_(config_.voxel_size) {}

  [[nodiscard]] bool needs_ground() const override { return true; }
  [[nodiscard]] std::vector<std::string> channels() const override { return {kFreeVotes, kFreeObservations}; }

  void carve(const Scan& scan, const MapSurvey& map, const std::optional<Vector3>& only_near,
             VoxelCounts& counts) override {
    aim(scan, 0);
    grid_.reject_below(map.ground, ground_margin_);
    crossed_.reset(grid_.size());
    for (const Ray& ray : rays_) {
      if (!matters(ray, only_near)) continue;
      const std::size_t count =
          samples_below(config_.min_range, std::min(ray.range, config_.max_range) - carve_margin_);
      for (const std::uint32_t address : sample(ray, config_.min_range, count)) crossed_.set(address);
    }
    hits_.clear();
    hits_.insert(scan,
                 {.nearest = std::max(config_.min_range, config_.limits.nearest), .farthest = config_.limits.farthest});
    tally(counts);
  }

  [[nodiscard]] std::optional<Testimony> interpret(std::span<const Count> counts) const override {
    if (counts[0] > 0) return Testimony{.supports = Supports::kMoving, .finding = kFreeFinding};
    if (counts[1] > 0) return Testimony{.supports = Supports::kStatic, .finding = "had a return in its voxel"};
    return std::nullopt;
  }

 private:
  void tally(VoxelCounts& counts) const {
    Count* const votes = counts.channels.at(kFreeVotes).data();
    Count* const observations = counts.channels.at(kFreeObservations).data();
    for (const Brick& hit : hits_.bricks()) {
      const std::uint32_t number = counts.voxels.find_brick(hit.corner);
      if (number == VoxelSet::kAbsent) continue;
      for_each_bit(hit.occupied,
                   [&](std::uint32_t bit) { count_one(observations[(std::size_t{number} * Brick::kVoxels) + bit]); });
    }
    counts.voxels.for_each_brick_in(grid_.interior(), [&](std::uint32_t number) {
      Brick brick = counts.voxels.bricks()[number];
      if (const std::uint32_t own = hits_.find_brick(brick.corner); own != VoxelSet::kAbsent)
        brick.occupied &= ~hits_.bricks()[own].occupied;
      for_each_reachable(brick, number, [&](std::size_t slot, std::uint32_t address) {
        if (!crossed_.test(address)) return;
        count_one(votes[slot]);
        count_one(observations[slot]);
      });
    });
  }

  double carve_margin_, ground_margin_;
  VoxelSet hits_;  // sparse, as they lie beyond max_range too
  BitVolume crossed_;
};

}  // namespace

CarverFactory free_space_carver(CarvingConfig config, double carve_margin, double ground_margin) {
  return [=, config = std::move(config)] {
    return std::make_unique<FreeSpaceCarver>(config, carve_margin, ground_margin);
  };
}

}  // namespace stillmap

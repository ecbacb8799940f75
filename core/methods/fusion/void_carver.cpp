#include "core/methods/fusion/carving.h"

namespace stillmap {
namespace {

class VoidCarver : public Carver {
 public:
  VoidCarver(CarvingConfig config, double hit_inflation) : Carver(std::move(config)), inflation_(hit_inflation) {}

  [[nodiscard]] std::vector<std::string> channels() const override { return {kVoidVotes}; }

  void carve(const Scan& scan, const MapSurvey& map, const std::optional<Vector3>& only_near,
             VoxelCounts& counts) override {
    aim(scan, 2 * config_.step);
    std::erase_if(rays_, [&](const Ray& ray) { return ray.range >= config_.max_range; });
    mark_hits(map);
    missed_.reset(grid_.size());
    ends_ = hit_;
    for (const Ray& ray : rays_) {
      if (matters(ray, only_near)) cast(ray);
    }

    Count* const votes = counts.channels.at(kVoidVotes).data();
    counts.voxels.for_each_brick_in(grid_.interior(), [&](std::uint32_t number) {
      for_each_reachable(counts.voxels.bricks()[number], number, [&](std::size_t slot, std::uint32_t address) {
        if (missed_.test(address) && grid_.is_surrounded(address, missed_, ends_)) count_one(votes[slot]);
      });
    });
  }

  [[nodiscard]] std::optional<Testimony> interpret(std::span<const Count> counts) const override {
    return counts[0] > 0 ? std::optional(Testimony{.supports = Supports::kMoving, .finding = kVoidFinding})
                         : std::nullopt;
  }

 private:
  /// Each return's voxel, and those just before it. Voxels well outside the map stop no ray.
  void mark_hits(const MapSurvey& map) {
    hit_.reset(grid_.size());
    if (map.voxels.isEmpty()) return;
    const VoxelBox near_map(map.voxels.min() - Voxel::Constant(2), map.voxels.max() + Voxel::Constant(2));
    const auto mark = [&](const Vector3& point) {
      if (const Voxel voxel = voxel_of(point, config_.voxel_size); near_map.contains(voxel))
        hit_.set(grid_.address(voxel));
    };
    const int steps_back = std::max(1, static_cast<int>(std::ceil(inflation_ / config_.step)));
    for (const Ray& ray : rays_) {
      mark(ray.end);
      for (int back = 1; back <= steps_back; ++back) {
        if (const double distance = ray.range - (back * config_.step); distance > config_.min_range)
          mark(origin_ + (ray.direction * distance));
      }
    }
  }

  /// Misses run up to the first hit, or to the inflated return. The two samples from there on count as seen.
  void cast(const Ray& ray) {
    const double first = config_.min_range + config_.step;
    const auto in_range = static_cast<std::ptrdiff_t>(samples_below(first, config_.max_range));
    const auto planned = static_cast<std::ptrdiff_t>(std::ceil((ray.range - inflation_ - first) / config_.step));
    const std::ptrdiff_t count = std::min(planned + 2, in_range);
    if (count <= 0) return;
    const std::uint32_t* const addresses = sample(ray, first, static_cast<std::size_t>(count)).data();

    std::ptrdiff_t stop = std::min<std::ptrdiff_t>(planned, 0);
    for (const std::ptrdiff_t end = std::min(planned, count); stop < end && !hit_.test(addresses[stop]); ++stop)
      missed_.set(addresses[stop]);
    for (std::ptrdiff_t k = std::max<std::ptrdiff_t>(stop, 0); k < std::min(stop + 2, count); ++k)
      ends_.set(addresses[k]);
  }

  double inflation_;
  BitVolume hit_, missed_;
  BitVolume ends_;  // hits, and the samples where rays stopped
};

}  // namespace

CarverFactory void_carver(CarvingConfig config, double hit_inflation) {
  return [=, config = std::move(config)] { return std::make_unique<VoidCarver>(config, hit_inflation); };
}

}  // namespace stillmap

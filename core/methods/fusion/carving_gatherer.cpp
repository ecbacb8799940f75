#include "core/methods/common/each_scan.h"
#include "core/methods/common/voxel_region.h"
#include "core/methods/fusion/carving.h"

namespace stillmap {
namespace {

class CarvingGatherer : public Gatherer {
 public:
  CarvingGatherer(const CarverFactory& make_carver, const Inputs& inputs)
      : inputs_(inputs),
        carvers_(make_carvers(make_carver, inputs.pool.size())),
        config_(carvers_.front()->config()),
        counts_{VoxelSet(config_.voxel_size)} {}

  Task<std::vector<Evidence>> gather(IndexRange range) override {
    if (range.begin == 0) {
      co_await survey();
      for (const std::string& name : carvers_.front()->channels()) counts_.channel(name);
      co_await for_each_scan(inputs_.scans, inputs_.pool,
                             carvers_.front()->needs_ground() ? "Carving free space" : "Finding voids",
                             [&](const ScanPtr& scan, std::size_t, std::size_t seat) {
                               carvers_[seat]->carve(*scan, survey_, std::nullopt, counts_);
                             });
      carvers_.clear();
    }
    co_return counts_.read(co_await inputs_.map.fetch(range), inputs_.map_limits(config_.limits), inputs_.pool);
  }

  Task<std::vector<Testimony>> testify(ScanPtr scan, std::size_t, std::size_t point) override {
    co_await survey();
    const Vector3 position = scan->map_point(point);
    const Voxel voxel = voxel_of(position, config_.voxel_size);
    co_return co_await ask_each_scan(inputs_, [&](const Scan& other, std::size_t index, std::size_t seat) {
      Carver& carver = *carvers_[seat];
      VoxelCounts alone{VoxelSet(config_.voxel_size)};
      alone.voxels.insert(voxel);
      for (const std::string& name : carver.channels()) alone.channel(name);
      carver.carve(other, survey_, position, alone);
      std::vector<Count> counts;
      for (const std::string& name : carver.channels()) counts.push_back(alone.channel(name)[Brick::bit_of(voxel)]);
      auto said = carver.interpret(counts);
      if (!said) return said;
      said->scan = index;
      said->region = voxel_region(voxel, config_.voxel_size);
      return said;
    });
  }

 private:
  static std::vector<std::unique_ptr<Carver>> make_carvers(const CarverFactory& make_carver, std::size_t count) {
    std::vector<std::unique_ptr<Carver>> carvers(count);
    std::ranges::generate(carvers, make_carver);
    return carvers;
  }

  /// Finds the map's voxels, which alone need votes, and its ground.
  Task<> survey() {
    const ReturnLimits limits = inputs_.map_limits(config_.limits);
    const bool needs_ground = carvers_.front()->needs_ground();
    std::vector<GroundGrid> grounds(inputs_.pool.size());
    const auto add_ground = [&](const Scan& scan, std::span<const Brick>, std::size_t seat) {
      if (needs_ground) grounds[seat].add(scan, limits);
    };
    co_await counts_.survey(inputs_, limits, config_.voxel_parameter, carvers_.front()->channels().size(),
                            {.look = add_ground});
    for (const GroundGrid& ground : grounds) survey_.ground.add(ground);
    survey_.voxels = counts_.voxels.bounds();
  }

  Inputs inputs_;
  std::vector<std::unique_ptr<Carver>> carvers_;  // by seat
  CarvingConfig config_;
  MapSurvey survey_;
  VoxelCounts counts_;
};

}  // namespace

std::unique_ptr<Gatherer> carving_gatherer(const CarverFactory& make_carver, const Inputs& inputs) {
  return std::make_unique<CarvingGatherer>(make_carver, inputs);
}

}  // namespace stillmap

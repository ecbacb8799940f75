#include "core/methods/common/each_scan.h"
#include "core/methods/common/voxel_counts.h"
#include "core/methods/temporal/temporal_evidence.h"

namespace stillmap {
namespace {

class TemporalGatherer : public Gatherer {
 public:
  TemporalGatherer(TemporalConfig config, const Inputs& inputs)
      : config_(std::move(config)), inputs_(inputs), counts_{VoxelSet(config_.voxel_size)} {}

  Task<std::vector<Evidence>> gather(IndexRange range) override {
    if (range.begin == 0) {
      co_await count_hits();
      if (config_.gate) co_await count_sightings_through();
    }
    auto evidence = counts_.read(co_await inputs_.map.fetch(range), inputs_.map_limits(config_.limits), inputs_.pool);
    co_await report_progress("Labelling points", range.end, inputs_.map.size());
    co_return evidence;
  }

  Task<std::vector<Testimony>> testify(ScanPtr scan, std::size_t, std::size_t point) override {
    const Vector3 position = scan->map_point(point);
    co_return co_await ask_each_scan(inputs_, [&](const Scan& other, std::size_t index, std::size_t) {
      return voxel_testimony(other, index, position, config_);
    });
  }

 private:
  /// With the gate, a hit is also an observation. Where the scan sees through the voxel too, the next pass adds that.
  Task<> count_hits() {
    const std::size_t seats = inputs_.pool.size();
    std::vector<std::vector<std::uint64_t>> own_seen_through(seats);
    RangeCanvases canvases(config_.gate.value_or(RangeConfig()), seats);
    const auto look = [&](const Scan& scan, std::span<const Brick> bricks, std::size_t seat) {
      if (config_.gate) own_seen_through[seat] = seen_through_voxels(bricks, canvases.picture(scan, seat), config_);
    };
    const auto count = [&](std::span<const Brick> bricks, std::span<const std::uint32_t> numbers, std::size_t seat) {
      Count* const hits = counts_.channel(kHits);
      Count* const observations = config_.gate ? counts_.channel(kObservations) : nullptr;
      for (std::size_t i = 0; i < bricks.size(); ++i) {
        const std::size_t first = std::size_t{numbers[i]} * Brick::kVoxels;
        for_each_bit(bricks[i].occupied, [&](std::uint32_t bit) { ++hits[first + bit]; });
        if (config_.gate)
          for_each_bit(bricks[i].occupied & ~own_seen_through[seat][i],
                       [&](std::uint32_t bit) { ++observations[first + bit]; });
      }
    };
    counts_.channel(kHits);
    co_await counts_.survey({inputs_.scans, inputs_.scans, inputs_.pool, inputs_.memory_bytes}, config_.limits,
                            "voxel_size", config_.gate ? 2 : 1, {.look = look, .count = count});
  }

  /// Puts the voxels' centres before every scan, as the range method does with points.
  Task<> count_sightings_through() {
    Sequence map = counts_.centres(inputs_.pool);
    const auto ranges =
        range_gatherer(config_.gate.value(), {.scans = inputs_.scans, .map = map, .pool = inputs_.pool});

    Count* const observations = counts_.channel(kObservations);
    const std::size_t scans = inputs_.scans.size();
    for (const IndexRange pieces : split_range(map.size(), 4)) {
      const auto sightings = co_await ranges->gather(pieces);
      for (std::size_t p = 0; p < pieces.size(); ++p) {
        const Count* const seen_through = sightings[p][kSeenThrough];
        counts_.for_each_centre(pieces.begin + p, [&](std::size_t point, std::size_t slot) {
          observations[slot] =
              static_cast<Count>(std::min<std::size_t>(observations[slot] + seen_through[point], scans));
        });
      }
    }
  }

  TemporalConfig config_;
  Inputs inputs_;
  VoxelCounts counts_;
};

}  // namespace

std::unique_ptr<Gatherer> temporal_gatherer(TemporalConfig config, const Inputs& inputs) {
  return std::make_unique<TemporalGatherer>(std::move(config), inputs);
}

}  // namespace stillmap

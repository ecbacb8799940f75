#include "core/align/misfit.h"

#include "core/spatial/range_image.h"

namespace stillmap {
namespace {

constexpr std::size_t kPairs = 5;
constexpr ReturnLimits kPlausible{.nearest = 2.5, .farthest = 1000};

/// `from` sees far past what has moved, but only just past a wall that the poses have shifted. Gives the size of
/// those near misses, if they are common.
double misfit_of(const Scan& from, const Scan& other, const SensorProfile& sensor) {
  constexpr std::size_t kEveryNth = 8, kMinPoints = 50;
  constexpr double kAboveGround = 0.7, kHit = 0.3, kNearMiss = 2.5, kCommon = 0.1;
  const Resolution pixel{.horizontal = std::max(1.0, 2.5 * sensor.azimuth_step), .vertical = 1};
  const RangeImage image = RangeCanvas(pixel, 1, 3 * sensor.beam_gap).picture(from, kPlausible);
  std::vector<double> near_misses;
  std::size_t believed = 0, hits = 0;
  PointBlock block;
  for (std::size_t b = 0; b < other.points.block_count(); ++b) {
    block.load(other, b, kPlausible);
    for (std::size_t lane = 0; lane < kBlock; ++lane) {
      if (!(block.z[lane] > kAboveGround - sensor.height) || believed++ % kEveryNth != 0) continue;
      const Vector3 point = block.map_point(lane);
      const double beyond = image.range_towards(point) - (point - image.origin()).norm();
      if (std::abs(beyond) <= kHit) ++hits;
      if (beyond > kHit && beyond < kNearMiss) near_misses.push_back(beyond);
    }
  }
  const std::size_t count = hits + near_misses.size();
  if (count < kMinPoints || static_cast<double>(near_misses.size()) < kCommon * static_cast<double>(count)) return 0;
  std::ranges::sort(near_misses);
  return near_misses[near_misses.size() * 9 / 10];
}

}  // namespace

Task<double> measure_misfit(Sequence& scans, SensorProfile sensor, ThreadPool& pool) {
  const auto& infos = scans.infos();
  std::vector<std::size_t> indices;
  for (std::size_t pair = 0; pair < kPairs && infos.size() > 1; ++pair) {
    const std::size_t first = pair * (infos.size() - 1) / (kPairs + 1);
    std::size_t second = first + 1;
    while (second + 1 < infos.size() && (infos[second].origin() - infos[first].origin()).norm() < sensor.reach / 4)
      ++second;
    indices.insert(indices.end(), {first, second});
  }
  const auto fetched = co_await scans.fetch(indices);
  std::vector<double> misfits(fetched.size() / 2);
  pool.for_each(misfits.size(),
                [&](std::size_t i) { misfits[i] = misfit_of(*fetched[2 * i], *fetched[(2 * i) + 1], sensor); });
  std::ranges::sort(misfits);
  co_return misfits.empty() ? 0 : misfits[misfits.size() / 2];
}

}  // namespace stillmap

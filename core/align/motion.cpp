#include "core/align/motion.h"

#include "core/align/icp.h"
#include "core/align/levelling.h"
#include "core/align/poses/pairs.h"
#include "core/base/job.h"
#include "core/base/statistics.h"
#include "core/spatial/voxel_groups.h"

namespace stillmap {
namespace {

constexpr std::size_t kSampleScans = 5;
constexpr std::size_t kMinLandmarks = 50;
constexpr ReturnLimits kBeyondCarrier{.nearest = 2.5, .farthest = 1000};  // nearer returns may be of the carrier

/// Points well above the ground. The ground itself looks alike from everywhere.
std::vector<Vector3> landmarks(const Scan& scan) {
  std::vector<Vector3> points = thin(scan, 0.25, kBeyondCarrier);
  if (const auto ground = find_ground(points, scan.info.origin())) {
    std::erase_if(points, [&](const Vector3& point) { return ground->signedDistance(point) < 0.4; });
  }
  return points;
}

bool shifted(const std::vector<Vector3>& before, const Neighbours& own, const Neighbours& after, const Vector3& sensor,
             ThreadPool& pool) {
  const auto sample = spread_through(before, 1000);
  const Alignment as_is = align(sample, after, {.max_distance = 0.4, .max_iterations = 1}, pool);
  constexpr double kMuchBetter = 1.15;
  if (kMuchBetter * as_is.matched >= 1) return false;
  // A sparse pattern that does not repeat matches little even when still, but then its own points are far apart too.
  const auto crowded =
      std::ranges::count_if(sample, [&](const Vector3& point) { return own.count_within(point, 0.4, 2) == 2; });
  if (as_is.matched < 0.4 * static_cast<double>(crowded) / static_cast<double>(sample.size())) return true;
  const Alignment rough = align(sample, after, {.max_distance = 2, .max_iterations = 15}, pool);
  const Alignment fine = align(sample, after, {.max_distance = 0.4, .max_iterations = 10}, pool, rough.motion);
  return fine.matched > kMuchBetter * as_is.matched && (fine.shift_at(sensor) > 0.25 || fine.turn_degrees() > 2);
}

}  // namespace

Task<bool> surroundings_shift(Sequence& scans, ThreadPool& pool) {
  const std::vector<std::size_t> own = scans_of_first_sensor(scans.infos());
  if (own.size() < 2) co_return false;
  const auto sample = co_await scans.fetch(spread_through(own, kSampleScans));
  std::vector<std::vector<Vector3>> points(sample.size());
  std::vector<std::optional<Neighbours>> trees(sample.size());
  pool.for_each(sample.size(), [&](std::size_t i) {
    points[i] = landmarks(*sample[i]);
    trees[i].emplace(points[i]);
  });

  std::size_t shifts = 0;
  for (std::size_t i = 1; i < sample.size(); ++i) {
    // From the sparser scan, as a sensor that is partly covered has lost some of its landmarks.
    const std::size_t from = points[i].size() < points[i - 1].size() ? i : i - 1, onto = (2 * i) - 1 - from;
    if (points[from].size() >= kMinLandmarks &&
        shifted(points[from], *trees[from], *trees[onto], sample[i]->info.origin(), pool))
      ++shifts;
    co_await end_step();
  }
  co_return shifts >= std::min<std::size_t>(2, sample.size() - 1);
}

}  // namespace stillmap

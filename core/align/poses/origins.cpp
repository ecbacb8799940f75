#include "core/align/poses/origins.h"

#include "core/align/poses/pairs.h"
#include "core/base/statistics.h"

namespace stillmap {
namespace {

/// Returns crowd round the sensor, so this travels with it.
Vector3 median_point(const Scan& scan) {
  const std::size_t step = (scan.points.size() / 4000) | 1U;
  std::array<std::vector<double>, 3> axes;
  for (std::size_t i = 0; i < scan.points.size(); i += step) {
    const Vector3 point = scan.map_point(i);
    if (!point.allFinite() || (point - scan.info.origin()).norm() < 0.01) continue;  // zeros stand for no return
    for (int axis = 0; axis < 3; ++axis) axes[axis].push_back(point[axis]);
  }
  return axes[0].empty() ? scan.info.origin()
                         : Vector3(quantile(axes[0], 0.5), quantile(axes[1], 0.5), quantile(axes[2], 0.5));
}

/// The share of returns that lie behind others. Seen from where it was taken, a scan has one in each direction.
double hidden_share(const Scan& scan) {
  constexpr double kPerRadian = 1200;  // finer than any sensor, so that returns share a direction only by accident
  ankerl::unordered_dense::map<std::uint64_t, float> ranges;
  std::size_t hidden = 0;
  for (const Point3& point : sketch_of(scan, 60'000).points) {
    const float range = point.norm();
    std::uint64_t direction = 0;
    for (int axis = 0; axis < 3; ++axis)
      direction = direction << 16U | static_cast<std::uint64_t>((point[axis] / range + 1) * kPerRadian);
    const float first = ranges.try_emplace(direction, range).first->second;
    if (std::abs(first - range) > 0.05F * range) ++hidden;
  }
  return static_cast<double>(hidden) / static_cast<double>(std::max<std::size_t>(ranges.size(), 1));
}

}  // namespace

Task<bool> origins_are_missing(Sequence& scans, ThreadPool& pool) {
  auto sample = co_await scans.fetch(spread_through(scans_of_first_sensor(scans.infos()), 6));
  std::erase_if(sample, [](const ScanPtr& scan) { return scan->info.finite_count < Sketch::kLeastPoints; });
  if (sample.size() < 2) co_return false;
  std::vector<Vector3> crowds(sample.size());
  pool.for_each(sample.size(), [&](std::size_t i) { crowds[i] = median_point(*sample[i]); });
  double path = 0, farthest = 0;
  for (std::size_t i = 1; i < crowds.size(); ++i) {
    path += (crowds[i] - crowds[i - 1]).norm();
    farthest = std::max(farthest, (crowds[i] - crowds.front()).norm());
  }
  // Traffic pulls the crowd a little way to and fro. A sensor that travels takes it far, or steadily one way.
  if (farthest < 1) co_return false;
  if (farthest < 0.7 * path) {
    if (farthest < co_await typical_span(scans) / 4) co_return false;
  }
  co_return std::ranges::any_of(sample, [](const ScanPtr& scan) { return hidden_share(*scan) > 0.002; });
}

}  // namespace stillmap

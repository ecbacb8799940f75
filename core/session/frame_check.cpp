#include "core/session/frame_check.h"

#include <ankerl/unordered_dense.h>

#include <algorithm>
#include <cmath>

namespace stillmap {
namespace {

constexpr double kCell = 0.3;
constexpr double kUprightHeight = 0.5;
constexpr double kReach = 40;
constexpr double kGoodBaseline = 4;
constexpr double kLeastBaseline = 0.6;
constexpr std::size_t kMostPoints = 50'000;
constexpr std::size_t kLeastOverlap = 20;  // cells

/// A scan's points lie round its sensor. That settles it when the sensor is far from the map's origin.
StoredFrame judge_by_distance(std::span<const LoadedCloud> clouds, std::span<const Pose> poses) {
  double travelled = 0;
  double needed = 0;
  double from_origin = 0;
  double from_sensor = 0;
  for (std::size_t i = 0; i < clouds.size(); ++i) {
    if (clouds[i].scan.info.finite_count == 0) continue;
    travelled += poses[i].translation().norm();
    needed += 4 * clouds[i].spread + 20;
    from_origin += clouds[i].centre.norm();
    from_sensor += (clouds[i].centre - poses[i].translation()).norm();
  }
  if (travelled <= needed) return StoredFrame::kUnclear;
  return 2 * from_sensor < from_origin ? StoredFrame::kMap : StoredFrame::kSensor;
}

using Heights = ankerl::unordered_dense::map<std::uint64_t, std::pair<double, double>>;

/// The ground-plan cells that hold walls and poles. The ground itself would overlap under any pose.
Heights upright_cells(const Points& points, const LoadedCloud& cloud, const Pose& pose) {
  Heights cells;
  const std::size_t step = (points.size() / kMostPoints) | 1U;
  for (std::size_t i = 0; i < points.size(); i += step) {
    const Vector3 stored = points[i] + cloud.source.shift;
    const Vector3 p = apply(pose, stored);
    if (!p.allFinite() || (stored - cloud.centre).norm() > kReach || p.norm() > 1e8) continue;
    const auto index = [](double value) { return static_cast<std::uint32_t>(std::llround(value / kCell)); };
    auto& [low, high] =
        cells.try_emplace(std::uint64_t{index(p.x())} << 32U | index(p.y()), p.z(), p.z()).first->second;
    low = std::min(low, p.z());
    high = std::max(high, p.z());
  }
  std::erase_if(cells, [](const auto& cell) { return cell.second.second - cell.second.first < kUprightHeight; });
  return cells;
}

/// How far the sensor's move from `a` to `b` shifts things 10 m away, roughly.
double baseline(const Pose& a, const Pose& b) {
  return (a.translation() - b.translation()).norm() + 7 * (a.linear() - b.linear()).norm();
}

}  // namespace

Task<StoredFrame> find_stored_frame(std::span<const LoadedCloud> clouds, std::span<const Pose> poses,
                                    ThreadPool& pool) {
  if (const StoredFrame frame = judge_by_distance(clouds, poses); frame != StoredFrame::kUnclear) co_return frame;

  std::size_t partner = 0;
  double best = 0;
  for (std::size_t i = 1; i < poses.size() && best < kGoodBaseline; ++i) {
    if (const double length = baseline(poses[0], poses[i]); length > best) best = length, partner = i;
  }
  if (best < kLeastBaseline) co_return StoredFrame::kUnclear;

  const std::array pair{std::size_t{0}, partner};
  const auto points = co_await reread_points({&clouds[0].source, &clouds[partner].source}, pool);
  std::array<Heights, 4> cells;  // the pair as stored, then the pair posed
  pool.for_each(cells.size(), [&](std::size_t i) {
    cells[i] = upright_cells(points[i % 2], clouds[pair[i % 2]], i < 2 ? Pose::Identity() : poses[pair[i % 2]]);
  });
  const auto overlap = [](const Heights& a, const Heights& b) {
    return static_cast<std::size_t>(std::ranges::count_if(a, [&](const auto& cell) { return b.contains(cell.first); }));
  };
  const std::size_t as_stored = overlap(cells[0], cells[1]);
  const std::size_t posed = overlap(cells[2], cells[3]);
  if (posed >= kLeastOverlap && 10 * posed > 11 * as_stored) co_return StoredFrame::kSensor;
  if (as_stored >= kLeastOverlap && 2 * as_stored > 3 * posed) co_return StoredFrame::kProbablyMap;
  co_return StoredFrame::kUnclear;
}

}  // namespace stillmap

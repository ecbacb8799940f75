#include "core/align/levelling.h"

#include <random>

#include "core/base/statistics.h"

namespace stillmap {
namespace {

constexpr double kThickness = 0.15;  // each side: a crowned road and its kerbs
constexpr double kMinUpright = 0.7;
constexpr int kTrials = 300;

Ground refit(const Ground& rough, const std::vector<Vector3>& points) {
  const Vector3 anchor = rough.projection(points.front());
  Eigen::Matrix3d normal = Eigen::Matrix3d::Zero();
  Vector3 with_height = Vector3::Zero();
  for (const Vector3& point : points) {
    if (rough.absDistance(point) > kThickness) continue;
    const Vector3 offset = point - anchor, row(offset.x(), offset.y(), 1);
    normal += row * row.transpose();
    with_height += row * offset.z();
  }
  const Vector3 fit = normal.inverse() * with_height;
  return fit.allFinite() ? Ground(Vector3(-fit.x(), -fit.y(), 1).normalized(), anchor + Vector3(0, 0, fit.z())) : rough;
}

}  // namespace

std::optional<Ground> find_ground(const std::vector<Vector3>& points, const Vector3& sensor) {
  const std::vector<Vector3> sample = spread_through(points, 2000);
  std::minstd_rand random;  // NOLINT(bugprone-random-generator-seed): the same draws on every run and platform
  std::optional<Ground> best;
  auto most = static_cast<std::ptrdiff_t>(std::max<std::size_t>(sample.size() / 20, 10));
  for (int trial = 0; trial < kTrials && !sample.empty(); ++trial) {
    std::array<Vector3, 3> corners;
    for (Vector3& corner : corners) corner = sample[random() % sample.size()];
    const Vector3 across = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalized();
    const Ground plane(across.z() < 0 ? Vector3(-across) : across, corners[0]);
    if (!(plane.normal().z() >= kMinUpright && plane.signedDistance(sensor) > 0)) continue;
    const auto held =
        std::ranges::count_if(sample, [&](const Vector3& point) { return plane.absDistance(point) <= kThickness; });
    if (held > most) {
      most = held;
      best = plane;
    }
  }
  return best ? std::optional(refit(refit(*best, sample), sample)) : std::nullopt;
}

}  // namespace stillmap

#include "core/spatial/ground_plane.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace stillmap {
namespace {

constexpr std::size_t kPlanePoints = 3;

/// Least squares for z from x and y.
class PlaneFit {
 public:
  /// Sums are taken about `anchor`, which keeps them small.
  explicit PlaneFit(Vector3 anchor) : anchor_(std::move(anchor)) {}

  void add(const Vector3& point) {
    const Vector3 p = point - anchor_;
    ++count_;
    sum_ += p;
    xx_ += p.x() * p.x(), xy_ += p.x() * p.y(), yy_ += p.y() * p.y();
    xz_ += p.x() * p.z(), yz_ += p.y() * p.z();
  }

  [[nodiscard]] bool has_enough() const { return count_ >= kPlanePoints; }

  [[nodiscard]] Plane solve() const {
    const Vector3 mean = sum_ / static_cast<double>(count_);
    const double xx = xx_ - (sum_.x() * mean.x()), xy = xy_ - (sum_.x() * mean.y()), yy = yy_ - (sum_.y() * mean.y());
    const Eigen::Vector2d with_z(xz_ - (sum_.x() * mean.z()), yz_ - (sum_.y() * mean.z()));
    const Vector3 centre = anchor_ + mean;
    const double noise = 1e-13 * (xx_ + yy_);  // of the subtractions above
    const double determinant = (xx * yy) - (xy * xy);
    if (xx + yy > noise && determinant > noise * (xx + yy)) {
      return {centre, Eigen::Vector2d((yy * with_z.x()) - (xy * with_z.y()), (xx * with_z.y()) - (xy * with_z.x())) /
                          determinant};
    }

    // The points fix no plane. Of all z = ax + by + c that fit, take the one with the least a² + b² + c².
    const Eigen::Vector2d place = centre.head<2>();
    if (xx + yy <= noise) return {centre, place * centre.z() / (1 + place.squaredNorm())};
    const Eigen::Vector2d along = (xx > yy ? Eigen::Vector2d(xx, xy) : Eigen::Vector2d(xy, yy)).normalized();
    const Eigen::Vector2d across(-along.y(), along.x());
    const Eigen::Vector2d slope = along * along.dot(with_z) / (xx + yy);
    const double lever = across.dot(place);
    return {centre, slope + (across * (centre.z() - slope.dot(place)) * lever / (1 + (lever * lever)))};
  }

 private:
  Vector3 anchor_;
  std::size_t count_ = 0;
  Vector3 sum_ = Vector3::Zero();
  double xx_ = 0, xy_ = 0, yy_ = 0, xz_ = 0, yz_ = 0;
};

}  // namespace

Plane fit_ground(std::span<const Vector3> points, double band) {
  const auto height = [](const Vector3& point) { return point.z(); };
  const Vector3 lowest = *std::ranges::min_element(points, {}, height);
  if (points.size() < kPlanePoints) return {.point = lowest};

  PlaneFit seeds(lowest);
  for (const Vector3& point : points) {
    if (point.z() <= lowest.z() + band) seeds.add(point);
  }
  if (!seeds.has_enough()) {
    std::array<const Vector3*, kPlanePoints> lowest_few{};
    const auto by_height = [](const Vector3* a, const Vector3* b) {
      return std::pair(a->z(), a) < std::pair(b->z(), b);
    };
    std::ranges::partial_sort_copy(points | std::views::transform([](const Vector3& point) { return &point; }),
                                   lowest_few, by_height);
    seeds = PlaneFit(lowest);
    for (const Vector3* point : lowest_few) seeds.add(*point);
  }

  const Plane first = seeds.solve();
  PlaneFit inliers(lowest);
  for (const Vector3& point : points) {
    if (std::abs(first.height_above(point)) <= band) inliers.add(point);
  }
  return inliers.has_enough() ? inliers.solve() : first;
}

}  // namespace stillmap

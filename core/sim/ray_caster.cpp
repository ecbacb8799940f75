#include "core/sim/ray_caster.h"

#include <algorithm>
#include <cmath>

namespace stillmap::sim {
namespace {

constexpr int kSectors = 512;
constexpr double kSlack = 1e-4;  // widens bounds by more than rounding them to float can narrow them

int sector_of(double azimuth) { return static_cast<int>(std::floor(azimuth * (kSectors / (2 * kPi)))); }
std::size_t wrapped(int sector) { return static_cast<unsigned>(sector) % kSectors; }

/// The first and last sector that the corners' hull touches.
std::pair<int, int> sectors_of(const std::array<Vector3, 8>& hull) {
  const Vector3& first = hull.front();
  double low = 0, high = 0;
  for (const Vector3& corner : hull) {
    const double turn = std::atan2(first.cross(corner).z(), first.head<2>().dot(corner.head<2>()));
    low = std::min(low, turn), high = std::max(high, turn);
  }
  const bool surrounds_axis = high - low >= kPi - kSlack || first.head<2>().isZero();
  if (surrounds_axis) return {0, kSectors - 1};
  const double azimuth = std::atan2(first.y(), first.x());
  return {sector_of(azimuth + low - kSlack), sector_of(azimuth + high + kSlack)};
}

}  // namespace

RayCaster::RayCaster(const Snapshot& snapshot, double max_range)
    : first_shape_(snapshot.shapes.data()), max_range_(max_range), sectors_(kSectors) {
  const Frame to_sensor(snapshot.sensor.inverse().affine());
  std::vector<std::pair<Candidate, std::pair<int, int>>> candidates;
  for (const Shape& shape : snapshot.shapes) {
    const Frame placement = to_sensor * shape.placement;
    const Frame to_form = placement.inverse();

    // No point of the shape is nearer than the plane of a face that the sensor is outside of.
    const Vector3 outside = to_form.translation().cwiseAbs() - Vector3::Ones();
    const double nearest = std::max(kSlack, outside.cwiseQuotient(to_form.linear().rowwise().norm()).maxCoeff());
    if (nearest > max_range) continue;

    const auto hull = corners(placement);
    double farthest = 0, bottom = hull[0].z(), top = bottom;
    for (const Vector3& corner : hull) {
      farthest = std::max(farthest, corner.norm());
      bottom = std::min(bottom, corner.z()), top = std::max(top, corner.z());
    }
    const Candidate candidate{
        static_cast<float>(nearest - kSlack), static_cast<float>(bottom / (bottom < 0 ? nearest : farthest) - kSlack),
        static_cast<float>(top / (top > 0 ? nearest : farthest) + kSlack), static_cast<std::uint32_t>(targets_.size())};
    candidates.emplace_back(candidate, sectors_of(hull));
    targets_.push_back({to_form.linear(), to_form.translation(), &shape});
  }

  std::ranges::sort(candidates, {},
                    [](const auto& entry) { return std::pair(entry.first.nearest, entry.first.target); });
  for (const auto& [candidate, span] : candidates) {
    for (int sector = span.first; sector <= span.second; ++sector) sectors_[wrapped(sector)].push_back(candidate);
  }
}

std::optional<Hit> RayCaster::cast(const Ray& ray, const Random& random) const {
  const auto z = static_cast<float>(ray.direction.z());
  double range = max_range_;
  const Target* met = nullptr;
  Vector3 normal;
  for (const Candidate& candidate : sectors_[wrapped(sector_of(ray.azimuth))]) {
    if (candidate.nearest > range) break;
    if (z > candidate.highest_z || z < candidate.lowest_z) continue;
    const Target& target = targets_[candidate.target];
    const Shape& shape = *target.shape;
    auto crossing = cross(shape.form, shape.taper, target.origin, target.to_form * ray.direction);
    if (!crossing || crossing->enter >= range) continue;
    if (shape.material.density > 0) {
      crossing->enter -= std::log(1 - random.branch(&shape - first_shape_).uniform()) / shape.material.density;
      if (crossing->enter >= std::min(range, crossing->leave)) continue;
    }
    range = crossing->enter, normal = crossing->normal, met = &target;
  }
  if (met == nullptr) return std::nullopt;
  normal = met->to_form.transpose() * normal;
  return Hit{range, std::abs(normal.dot(ray.direction)) / normal.norm(), met->shape};
}

}  // namespace stillmap::sim

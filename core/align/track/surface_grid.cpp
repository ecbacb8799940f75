#include "core/align/track/surface_grid.h"

namespace stillmap {
namespace {

constexpr std::uint16_t kFullCell = 300;  // later points are left out, so that the map does not creep with the poses
constexpr std::uint16_t kLeastForPlane = 6;
constexpr float kLeastWidth = 0.1;     // standard deviation, in cells: one beam's trace is narrower
constexpr float kMostThickness = 0.3;  // of the width
constexpr std::uint32_t kMemory = 64;  // additions

}  // namespace

SurfaceGrid::Locator::Locator(const SurfaceGrid& grid, const Pose& sensor)
    : turn_((sensor.linear() / grid.size_).cast<float>()) {
  for (int axis = 0; axis < 3; ++axis) {
    const double place = sensor(axis, 3) / grid.size_ + grid.phase_, home = std::floor(place);
    shift_[axis] = static_cast<float>(place - home);
    home_[axis] = static_cast<std::uint32_t>(std::llround(std::fmod(home, 2048)));
  }
}

void SurfaceGrid::Cell::fit() {
  fitted_count = count;
  facet.roughness = -1;
  const float share = 1 / static_cast<float>(count);
  const Point3 mean = sum * share;
  const auto& [xx, xy, xz, yy, yz, zz] = products;
  Eigen::Matrix3f spread;
  spread << xx, xy, xz, xy, yy, yz, xz, yz, zz;
  spread = spread * share - mean * mean.transpose();

  // The adjugate's strongest direction is the spread's weakest. This needs no trigonometry, which platforms round
  // apart.
  Eigen::Matrix3f adjugate;
  for (int i = 0; i < 3; ++i) adjugate.col(i) = spread.col((i + 1) % 3).cross(spread.col((i + 2) % 3));
  const float minors = adjugate.trace();
  if (!(minors > 1e-6F)) return;
  adjugate /= minors;
  int strongest = 0;
  adjugate.diagonal().maxCoeff(&strongest);
  const Point3 normal = (adjugate * (adjugate * adjugate.col(strongest))).normalized();

  const float least = std::max(0.0F, normal.dot(spread * normal));
  const float half = (spread.trace() - least) / 2;
  const float middle = half - std::sqrt(std::max(0.0F, half * half - (minors - 2 * half * least)));
  if (middle < kLeastWidth * kLeastWidth || least > kMostThickness * kMostThickness * middle) return;
  // A plane uses up three of the points, so a few of them look smoother than their surface is.
  facet = {.normal = normal, .offset = normal.dot(mean), .roughness = least / (1 - 3 * share)};
}

void SurfaceGrid::add(std::span<const Point3> points, const Pose& sensor) {
  if (additions_++ == 0) cells_.reserve(points.size() / 4);
  const Locator locator(*this, sensor);
  std::vector<std::uint32_t> reached;
  for (const Point3& point : points) {
    Point3 p;
    const auto entry = cells_.try_emplace(locator.locate(point, p)).first;
    Cell& cell = entry->second;
    if (std::exchange(cell.last_reached, additions_) != additions_ && cell.count < kFullCell)
      reached.push_back(static_cast<std::uint32_t>(entry - cells_.begin()));
    if (cell.count >= kFullCell && cell.fitted_count >= kFullCell) continue;
    if (cell.count == std::numeric_limits<std::uint16_t>::max()) continue;
    ++cell.count;
    cell.sum += p;
    const std::array products{p.x() * p.x(), p.x() * p.y(), p.x() * p.z(), p.y() * p.y(), p.y() * p.z(), p.z() * p.z()};
    for (std::size_t i = 0; i < products.size(); ++i) cell.products[i] += products[i];
  }
  for (const std::uint32_t index : reached) {
    Cell& cell = (cells_.begin() + index)->second;
    const bool has_grown = 4 * cell.count >= 5 * cell.fitted_count || cell.count >= kFullCell;
    if (cell.count >= kLeastForPlane && has_grown) cell.fit();
  }
  if (additions_ % (kMemory / 4) == 0)
    std::erase_if(cells_, [&](const auto& entry) { return additions_ - entry.second.last_reached > kMemory; });
}

}  // namespace stillmap

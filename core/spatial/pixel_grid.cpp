#include "core/spatial/pixel_grid.h"

#include <cmath>
#include <numbers>

namespace stillmap {
namespace {

std::uint32_t step_of(double degrees, double per_step, std::uint32_t steps) {
  return static_cast<std::uint32_t>(std::clamp(std::floor(degrees / per_step), 0.0, steps - 1.0));
}

}  // namespace

PixelGrid::PixelGrid(Resolution resolution)
    : resolution_(resolution),
      table_{.row = {.scale = kDegreesPerRadian / resolution.vertical,
                     .offset = 90 / resolution.vertical,
                     .error = kBearingError},
             .column = {.scale = kDegreesPerRadian / resolution.horizontal,
                        .offset = 180 / resolution.horizontal,
                        .error = kBearingError},
             .rows = static_cast<std::uint32_t>(std::ceil(180 / resolution.vertical)),
             .columns = static_cast<std::uint32_t>(std::ceil(360 / resolution.horizontal))},
      sphere_rows_(table_.rows) {}

PixelGrid PixelGrid::band(std::uint32_t first, std::uint32_t count) const {
  PixelGrid band = *this;
  band.first_row_ += first;
  band.table_.row.offset -= first;
  band.table_.rows = count;
  return band;
}

std::uint32_t PixelGrid::pixel(const Vector3& direction) const {
  const double range = direction.norm();
  if (!(range > 1e-9)) return size();
  const double azimuth = std::atan2(direction.y(), direction.x()) * kDegreesPerRadian;
  const double elevation = std::asin(std::clamp(direction.z() / range, -1.0, 1.0)) * kDegreesPerRadian;
  const std::uint32_t row = step_of(elevation + 90, resolution_.vertical, sphere_rows_) - first_row_;
  return row < rows() ? (row * columns()) + step_of(azimuth + 180, resolution_.horizontal, columns()) : size();
}

void PixelGrid::find(const PointBlock& block, const Vector3& origin, const Bearings& bearings, Cells& pixels) const {
  find_roughly(bearings, pixels);
  pixels.settle([&](std::size_t lane) { return pixel(block.map_point(lane) - origin); });
}

}  // namespace stillmap

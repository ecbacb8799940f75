#pragma once

#include "core/spatial/bearings.h"

namespace stillmap {

/// Degrees per pixel.
struct Resolution {
  double horizontal = 1;
  double vertical = 1;
};

/// Directions cut into pixels, along the map's axes. Column 0 looks along -x, and row 0 of the whole sphere looks down.
class PixelGrid {
 public:
  explicit PixelGrid(Resolution resolution);

  /// Only `count` of this grid's rows, from `first`.
  [[nodiscard]] PixelGrid band(std::uint32_t first, std::uint32_t count) const;

  [[nodiscard]] std::uint32_t rows() const { return table_.rows; }
  [[nodiscard]] std::uint32_t columns() const { return table_.columns; }
  [[nodiscard]] std::uint32_t size() const { return rows() * columns(); }

  /// The pixel in a direction, or size() if there is none.
  [[nodiscard]] std::uint32_t pixel(const Vector3& direction) const;

  /// `pixel` for a whole block, given its spherical bearings from `origin`.
  void find(const PointBlock& block, const Vector3& origin, const Bearings& bearings, Cells& pixels) const;

  /// The same, but a point at the very edge of a pixel may land next door.
  void find_roughly(const Bearings& bearings, Cells& pixels) const { pixels.find(table_, bearings); }

 private:
  Resolution resolution_;
  Cells::Table table_;
  std::uint32_t sphere_rows_;
  std::uint32_t first_row_ = 0;
};

}  // namespace stillmap

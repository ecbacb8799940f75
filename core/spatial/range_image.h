#pragma once

#include <vector>

#include "core/base/index_range.h"
#include "core/spatial/pixel_grid.h"

namespace stillmap {

/// Two 16-bit counts for each point of a block, packed so that one addition serves both.
struct SightVotes {
  static constexpr std::uint32_t kSeenThrough = 1;
  static constexpr std::uint32_t kSurface = 1U << 16U;

  Lanes<std::uint32_t> packed{};

  [[nodiscard]] std::uint16_t seen_through(std::size_t lane) const { return static_cast<std::uint16_t>(packed[lane]); }
  [[nodiscard]] std::uint16_t surface(std::size_t lane) const {
    return static_cast<std::uint16_t>(packed[lane] >> 16U);
  }
};

/// The nearest return in each direction from one origin.
class RangeImage {
 public:
  [[nodiscard]] const Vector3& origin() const { return origin_; }

  /// In the direction of a point of the map frame. NaN if the pixel is empty.
  [[nodiscard]] float range_towards(const Vector3& point) const { return ranges_[grid_.pixel(point - origin_)]; }

  /// A point is seen through if its pixel's return lies more than `margin` beyond it, and is on a surface if the
  /// return lies within `margin` of it. `bearings` are the block's spherical ones from this image's origin.
  void vote(const PointBlock& block, const Bearings& bearings, float margin, SightVotes& votes) const;

 private:
  friend class RangeCanvas;
  RangeImage(PixelGrid grid, Vector3 origin) : grid_(grid), origin_(std::move(origin)) {}

  PixelGrid grid_;  // only the rows that hold returns
  Vector3 origin_;
  Buffer<float> ranges_;  // and one more, always empty, for directions outside the grid
};

/// Reusable memory for drawing range images of the whole sphere.
class RangeCanvas {
 public:
  /// Pixels with fewer than `min_returns` returns come out empty. A pixel also counts the next return below it, if that
  /// is within `look_below` degrees: a beam that grazes the ground seems to see through it, but the beam below does
  /// not.
  RangeCanvas(Resolution resolution, std::size_t min_returns, double look_below);

  /// Draws some blocks of a scan as seen from `origin`, which need not be its own.
  void draw(const Scan& scan, IndexRange blocks, const ReturnLimits& limits, const Vector3& origin);

  /// Moves what another canvas of the same kind holds onto this one.
  void absorb(RangeCanvas& other);

  /// Gives what was drawn, and leaves the canvas empty.
  RangeImage take(const Vector3& origin);

  /// A whole scan from its own origin.
  RangeImage picture(const Scan& scan, const ReturnLimits& limits);

 private:
  [[nodiscard]] IndexRange drawn_pixels() const;
  void include_returns_below(IndexRange pixels);
  void clear();

  PixelGrid grid_;
  std::size_t min_returns_;
  std::uint32_t rows_below_;
  std::vector<std::uint32_t> range_bits_;  // positive floats order like their bits, and all ones is NaN
  std::vector<std::uint32_t> returns_;     // only if min_returns_ is above 1
  std::uint32_t lowest_drawn_, highest_drawn_ = 0;
};

}  // namespace stillmap

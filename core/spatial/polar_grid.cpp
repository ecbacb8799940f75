#include "core/spatial/polar_grid.h"

#include <bit>
#include <cmath>
#include <numbers>

namespace stillmap {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

/// Between a float's bits and an integer that sorts as the float does. It is its own inverse.
std::int32_t reorder(std::int32_t bits) { return bits < 0 ? bits ^ std::numeric_limits<std::int32_t>::max() : bits; }

}  // namespace

PolarGrid::PolarGrid(std::size_t rings, std::size_t sectors, double max_range, double max_height)
    : max_range_(max_range),
      max_height_(max_height),
      table_{.row = {.scale = static_cast<double>(rings) / max_range, .error = 5e-7 * (max_range + 50)},
             .column = {.scale = static_cast<double>(sectors) / kTurn,
                        .offset = static_cast<double>(sectors) / 2,
                        .error = kBearingError},
             .rows = static_cast<std::uint32_t>(rings),
             .columns = static_cast<std::uint32_t>(sectors)} {}

double PolarGrid::bin_diameter() const {
  return std::hypot(max_range_ / table_.rows, max_range_ * kTurn / table_.columns);
}

bool PolarGrid::reaches(const Bounds& region, const Vector3& origin) const {
  return !region.isEmpty() &&
         region.squaredExteriorDistance(Vector3(origin.x(), origin.y(), region.min().z())) <= max_range_ * max_range_;
}

std::uint32_t PolarGrid::bin(const Vector3& offset) const {
  const double distance = offset.head<2>().norm();
  const double ring = std::floor(distance / max_range_ * table_.rows);
  if (!(distance > 1e-9 && ring < table_.rows) || offset.z() > max_height_) return size();
  const double sector = std::floor((std::atan2(offset.y(), offset.x()) + std::numbers::pi) / kTurn * table_.columns);
  return static_cast<std::uint32_t>((ring * table_.columns) + std::clamp(sector, 0.0, table_.columns - 1.0));
}

void PolarGrid::find(const PointBlock& block, const Vector3& origin, Bearings& bearings, Cells& bins) const {
  bearings.cylindrical(block, origin, max_height_);
  bins.find(table_, bearings.distance, bearings);
  bins.settle([&](std::size_t lane) { return bin(block.map_point(lane) - origin); });
}

void BinHeights::add(const Cells& bins, const Lanes<float>& heights) {
  Lanes<std::int32_t> ordered;
  for (std::size_t i = 0; i < kBlock; ++i) ordered[i] = reorder(std::bit_cast<std::int32_t>(heights[i]));
  Span* const spans = spans_.data();
  for_each_scattered([&](std::size_t i) {
    Span& span = spans[bins.index[i]];
    const std::int32_t height = ordered[i];
    span = {.low = std::min(span.low, height), .high = std::max(span.high, height)};
  });
}

void BinHeights::add(const BinHeights& other) {
  for (std::size_t bin = 0; bin < spans_.size(); ++bin) {
    spans_[bin] = {.low = std::min(spans_[bin].low, other.spans_[bin].low),
                   .high = std::max(spans_[bin].high, other.spans_[bin].high)};
  }
}

HeightSpan BinHeights::span(std::uint32_t bin) const {
  return {.low = std::bit_cast<float>(reorder(spans_[bin].low)),
          .high = std::bit_cast<float>(reorder(spans_[bin].high))};
}

}  // namespace stillmap

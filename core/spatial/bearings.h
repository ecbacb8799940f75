#pragma once

#include <cstdint>

#include "core/spatial/point_block.h"

namespace stillmap {

/// Radians by which a bearing below can be off, float32 rounding included.
constexpr double kBearingError = 6e-6;

/// Where a block's points lie as seen from some origin. Points that are left out have a NaN distance.
/// Angles are only half worked out, and Cells does the rest: two short loops keep a processor busier than one long one.
struct Bearings {
  enum class Rows : std::uint8_t { kSineOfElevation, kElevation, kDistance };

  Lanes<float> diagonal;        // the azimuth of the nearest diagonal
  Lanes<float> tangent;         // of the azimuth from that diagonal
  Lanes<float> vertical;        // the elevation or its sine if spherical, the height if cylindrical
  Lanes<float> distance;        // in space if spherical, over the ground if cylindrical
  Rows rows = Rows::kDistance;  // what picks a row of cells

  void spherical(const PointBlock& block, const Vector3& origin, double max_distance);
  void cylindrical(const PointBlock& block, const Vector3& origin, double max_height);
};

/// Cuts a quantity into steps: floor(value * scale + offset).
struct CellAxis {
  double scale = 1;
  double offset = 0;
  double error = 0;  // of the values
};

/// Each point's cell in a table of rows and columns.
struct Cells {
  Lanes<std::uint32_t> index;  // row * columns + column, or the table's size if outside it or left out

  /// Points so near an edge that float32 cannot tell the side. The caller settles them in double precision.
  std::array<std::int32_t, kBlock + 16> unsure;
  std::size_t unsure_count = 0;

  struct Table {
    CellAxis row, column;
    std::uint32_t rows = 0, columns = 0;  // under 2^23 cells
  };

  void find(const Table& table, const Bearings& bearings);

  template <class ExactCell>
  void settle(const ExactCell& exact_cell_of_lane) {
    for (std::size_t i = 0; i < unsure_count; ++i) {
      const auto lane = static_cast<std::size_t>(unsure[i]);
      index[lane] = exact_cell_of_lane(lane);
    }
  }
};

}  // namespace stillmap

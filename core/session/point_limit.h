#pragma once

#include <cmath>
#include <cstdint>
#include <format>

#include "core/base/error.h"

namespace stillmap {

/// Refuses files that hold too many points, judging the rest by the bytes that the first ones' points took.
struct PointLimit {
  std::size_t limit = 0;
  std::uint64_t total_bytes = 0;
  std::uint64_t bytes_read = 0;
  std::uint64_t points_read = 0;

  void add(std::uint64_t bytes, std::size_t points) {
    bytes_read += bytes;
    points_read += points;
  }

  void check() const {
    constexpr double kDoubt = 1.1;  // text and compressed files vary in their bytes per point
    const double expected =
        static_cast<double>(points_read) * static_cast<double>(total_bytes) / static_cast<double>(bytes_read);
    if (points_read > limit || expected > kDoubt * static_cast<double>(limit)) {
      throw InputError(std::format(
          "These files hold about {} million points, over the limit of {} million: open fewer scans, or use the "
          "command line.",
          std::llround(expected / 1e6), limit / 1'000'000));
    }
  }
};

}  // namespace stillmap

#pragma once

#include <format>
#include <string>

#include "core/methods/method.h"

namespace stillmap {

/// "1 scan", "2 scans".
inline std::string scans_text(std::size_t count) { return std::format("{} scan{}", count, count == 1 ? "" : "s"); }

/// Why any method that compares scans would remove too much.
inline std::string poses_suspected(const DataProfile& data) {
  return data.sensor_moves() ? "the poses do not fit the scans: check their direction, order and calibration"
                             : "the sensor moved although its poses say that it stood still";
}

/// Why any method that compares scans would remove nothing.
inline std::string too_few_votes(const DataProfile& data, std::size_t needed, std::string_view parameter) {
  if (data.scans <= needed) {
    return std::format("{} asks for {}, and the input has only {}", parameter, scans_text(needed), data.scans);
  }
  return std::format("nothing moved while the sensor watched, or {} is too high", parameter);
}

/// The `why_too_much` of a method that has no likelier fault of its own.
inline std::string blame_poses(const Settings&, const DataProfile& data) { return poses_suspected(data); }

}  // namespace stillmap

#pragma once

#include <format>
#include <string>

#include "core/base/counted.h"
#include "core/methods/method.h"

namespace stillmap {

/// Why any method that compares scans would remove too much.
inline std::string poses_suspected(const DataProfile& data) {
  return data.sensor_moves() ? "the poses do not fit the scans: check their direction, order and calibration"
                             : "the sensor moved although its poses say that it stood still";
}

/// Why any method that compares scans would remove nothing.
inline std::string too_few_votes(const DataProfile& data, std::size_t needed, std::string_view parameter) {
  if (data.scans <= needed) {
    return std::format("{} asks for {}, and the input has only {}", parameter, counted(needed, "scan"), data.scans);
  }
  return std::format("nothing moved while the sensor watched, or {} is too high", parameter);
}

/// The `why_too_much` of a method that has no likelier fault of its own.
inline std::string blame_poses(const Settings&, const DataProfile& data) { return poses_suspected(data); }

}  // namespace stillmap

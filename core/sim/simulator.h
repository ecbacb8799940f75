#pragma once

#include <unordered_map>
#include <vector>

#include "core/base/thread_pool.h"
#include "core/cloud/scan.h"
#include "core/sim/fixed_sensors.h"

namespace stillmap::sim {

/// The arrays hold a value for each of the scan's points.
struct SimulatedScan {
  Scan scan;  // in the sensor's frame, with the pose as reported, and a box for each object that was hit
  Buffer<float> intensity;
  Buffer<Truth> truth;
  Buffer<std::uint16_t> instance;  // track % 65,535 + 1, or 0 for scenery
};

/// Makes a scene's scans in order. They depend on the options alone. A rig's come frame by frame, sensors in order.
class Simulator {
 public:
  explicit Simulator(Options options);

  /// Counts the scans of all sensors.
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t done() const { return done_; }

  /// The next `count` scans, or as many as are left.
  std::vector<SimulatedScan> next(std::size_t count, ThreadPool& pool);

 private:
  Options options_;
  std::vector<FixedSensor> fixed_;
  std::size_t size_;
  std::size_t done_ = 0;
  std::size_t track_count_ = 0;
  std::unordered_map<std::uint64_t, std::size_t> tracks_;  // by identity, numbered as they are first seen
};

/// A whole simulation in memory.
struct Recording {
  std::vector<Scan> scans;
  std::vector<Buffer<Truth>> truth;  // for each scan
};

/// For example `record({.sensor = "spinning-16", .scans = 8}, pool)`.
Recording record(const Options& options, ThreadPool& pool);

}  // namespace stillmap::sim

#pragma once

#include "core/methods/gdg/classifier.h"
#include "core/methods/method.h"

namespace stillmap::gdg {

/// Raises an alarm, once for each kind and sensor, when a sensor is covered or knocked, or the model has gone stale.
class Health {
 public:
  Health(const Model& model, ThreadPool& pool) : model_(model), pool_(pool), sensors_(model.sensors.size()) {}

  void observe(const Classifier& classified, std::size_t frame);
  void report(Findings& findings) const;

 private:
  struct Alarm {
    std::string kind;
    std::size_t sensor = 0;
    std::size_t frame = 0;
    std::string sentence;
  };

  struct Watched {
    std::size_t scans = 0;
    std::size_t moved_checks = 0;  // in a row
    std::optional<double> temperature;
  };

  void check_pose(const Frame& frame, std::size_t scan, std::size_t frame_index);
  void raise(Alarm alarm);

  const Model& model_;
  ThreadPool& pool_;
  std::vector<Watched> sensors_;
  std::size_t crowded_frames_ = 0;  // in a row
  std::vector<Alarm> alarms_;
};

}  // namespace stillmap::gdg

#pragma once

#include <memory>
#include <span>
#include <string>

#include "core/session/scene.h"

namespace stillmap {

/// Writes the map's kept or removed points as one cloud in the map frame, copying their original records.
class CloudExport {
 public:
  /// The path's extension picks the format. One that cannot be written is refused here, before any work.
  CloudExport(Scene& scene, std::string path, Label wanted, ThreadPool& pool);
  ~CloudExport();

  /// Call with each of the map's scans, in order.
  Task<> add(std::size_t scan, std::span<const Label> labels);
  Task<> finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace stillmap

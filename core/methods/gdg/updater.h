#pragma once

#include <deque>

#include "core/methods/common/voxel_window.h"
#include "core/methods/gdg/classifier.h"

namespace stillmap::gdg {

/// Lets the model follow slow change, such as snow. Cells that hold foreground stay as they are, so traffic is not
/// learned.
class Updater {
 public:
  explicit Updater(Model& model) : model_(model) {}

  void learn(const Classifier& classified);

 private:
  /// Keeps count of the background voxels in each cell over as many frames as the model was built from.
  void slide_window(const Classifier& classified);
  void count_voxels(const VoxelWindow::Change& change, std::uint64_t bits, int step);

  Model& model_;
  VoxelWindow window_;
  std::deque<std::vector<VoxelWindow::Change>> frames_;
  ByCell<int> window_voxels_;
};

}  // namespace stillmap::gdg

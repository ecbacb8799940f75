#pragma once

#include "core/methods/evidence.h"
#include "core/methods/gdg/frame.h"

namespace stillmap::gdg {

/// The rule that decided a point, before outliers are removed. From kUnmodelled on they say foreground.
enum class Verdict : std::uint8_t {
  kNotBelieved,
  kWarmUp,
  kUsualCount,
  kUsualHeight,
  kUnmodelled,
  kFarHeight,
  kUnusualHeight
};

constexpr bool says_foreground(Verdict verdict) { return verdict >= Verdict::kUnmodelled; }

/// Sorts one frame after another into background and foreground, reusing its memory.
class Classifier {
 public:
  Classifier(const Model& model, const ClassifyConfig& config);

  void classify(Frame frame);

  // These are about the latest frame, and count points through its cloud.
  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] const VoxelGroups& cells() const { return cells_; }
  [[nodiscard]] const VoxelGroups& voxels() const { return voxels_; }
  [[nodiscard]] Count voxels_in_cell(std::uint32_t cell) const { return voxel_counts_[cell]; }
  [[nodiscard]] Verdict verdict(std::size_t point) const { return verdicts_[point]; }
  [[nodiscard]] Count neighbours(std::size_t point) const {
    return neighbours_[point];
  }  // counted only up to those needed
  [[nodiscard]] const std::vector<std::uint32_t>& foreground() const { return foreground_; }
  [[nodiscard]] std::vector<std::pair<std::string, double>> numbers(std::size_t point) const;

 private:
  /// How far from the mean a height may lie, by the height test and by the far-height rule.
  [[nodiscard]] double band(const Cell& cell, double z) const;
  [[nodiscard]] double far_band(const Cell& cell) const;
  [[nodiscard]] Verdict judge(const Cell* cell, Count voxels, double z) const;
  void remove_outliers(const std::vector<std::uint32_t>& candidates);

  const Model& model_;
  ClassifyConfig config_;
  double sigmas_, near_ground_sigmas_;
  Frame frame_;
  VoxelGroups cells_, voxels_;
  std::vector<const Cell*> modelled_;  // by group of cells_
  std::vector<Count> voxel_counts_;    // likewise
  Buffer<Verdict> verdicts_;
  std::vector<Count> neighbours_;
  std::vector<std::uint32_t> foreground_;
};

}  // namespace stillmap::gdg

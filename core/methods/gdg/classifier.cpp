#include "core/methods/gdg/classifier.h"

#include "core/spatial/neighbours.h"

namespace stillmap::gdg {
namespace {

constexpr double kNearGround = 0.3;
constexpr double kFarSigmas = 4, kMinFarBand = 0.3;

/// Where a Gaussian falls to this share of its peak. Rounded, as libraries differ in a logarithm's last bit.
double sigmas_at(double density) { return std::round(std::sqrt(-2 * std::log(density)) * 1e9) / 1e9; }

}  // namespace

Classifier::Classifier(const Model& model, const ClassifyConfig& config)
    : model_(model),
      config_(config),
      sigmas_(sigmas_at(config.th_density)),
      near_ground_sigmas_(sigmas_at(config.near_ground_density.value_or(config.th_density))),
      cells_(VoxelGroups::columns(model.grid.cell_size)),
      voxels_(model.grid.voxel_size) {}

double Classifier::band(const Cell& cell, double z) const {
  return (z - cell.lowest < kNearGround ? near_ground_sigmas_ : sigmas_) *
         std::max<double>(cell.deviation, config_.sigma_min);
}

double Classifier::far_band(const Cell& cell) const {
  return config_.far_height ? std::max(kFarSigmas * cell.deviation, kMinFarBand)
                            : std::numeric_limits<double>::infinity();
}

Verdict Classifier::judge(const Cell* cell, Count voxels, double z) const {
  if (cell == nullptr) return Verdict::kUnmodelled;
  const double from_mean = std::abs(z - cell->mean);
  if (from_mean > far_band(*cell)) return Verdict::kFarHeight;
  // A low obstacle hides as many voxels as it fills, so near the ground the count proves nothing.
  const bool skips_count = config_.near_ground_density && z > cell->mean && z - cell->lowest < kNearGround;
  if (!skips_count && static_cast<float>(voxels) - cell->voxels <= config_.th_points) return Verdict::kUsualCount;
  return from_mean > band(*cell, z) ? Verdict::kUnusualHeight : Verdict::kUsualHeight;
}

void Classifier::classify(Frame frame) {
  frame_ = std::move(frame);
  const Scan& cloud = frame_.cloud;
  cells_.group(cloud);
  voxels_.group(cloud);
  modelled_.resize(cells_.size());
  std::ranges::transform(cells_.voxels(), modelled_.begin(), [&](const Voxel& cell) { return model_.find(cell); });
  voxel_counts_.assign(cells_.size(), 0);
  for (const auto& sum : voxels_.sums(cloud)) {
    const std::uint32_t cell = cells_.find(cell_of(sum.centroid(), model_.grid.cell_size));
    if (cell != VoxelGroups::kAbsent && voxel_counts_[cell] < kMaxScans) ++voxel_counts_[cell];
  }

  std::vector<std::uint32_t> candidates;
  verdicts_.resize(cloud.points.size());
  for (std::uint32_t i = 0; i < verdicts_.size(); ++i) {
    const std::uint32_t cell = cells_.of_point(i);
    verdicts_[i] = cell == VoxelGroups::kAbsent ? Verdict::kNotBelieved
                                                : judge(modelled_[cell], voxel_counts_[cell], cloud.points.z()[i]);
    if (says_foreground(verdicts_[i])) candidates.push_back(i);
  }
  remove_outliers(candidates);
}

void Classifier::remove_outliers(const std::vector<std::uint32_t>& candidates) {
  std::vector<Vector3> points(candidates.size());
  std::ranges::transform(candidates, points.begin(), [&](std::uint32_t i) { return frame_.cloud.points[i]; });
  const Neighbours others(points);
  neighbours_.assign(verdicts_.size(), 0);
  foreground_.clear();
  for (std::size_t c = 0; c < candidates.size(); ++c) {
    const std::size_t count = others.count_within(points[c], config_.radius, config_.neighbors + 1) - 1;
    neighbours_[candidates[c]] = static_cast<Count>(count);
    if (count >= config_.neighbors) foreground_.push_back(candidates[c]);
  }
}

std::vector<std::pair<std::string, double>> Classifier::numbers(std::size_t point) const {
  const std::uint32_t group = cells_.of_point(point);
  if (group == VoxelGroups::kAbsent) return {};
  const double z = frame_.cloud.points.z()[point];
  std::vector<std::pair<std::string, double>> numbers{{"cell_x", cells_.voxels()[group].x()},
                                                      {"cell_y", cells_.voxels()[group].y()},
                                                      {"height", z},
                                                      {"voxels", voxel_counts_[group]}};
  if (const Cell* cell = modelled_[group]) {
    numbers.insert(numbers.end(), {{"background_voxels", cell->voxels},
                                   {"mean", cell->mean},
                                   {"deviation", std::max<double>(cell->deviation, config_.sigma_min)},
                                   {"band", band(*cell, z)}});
    if (config_.far_height) numbers.emplace_back("far_band", far_band(*cell));
  }
  return numbers;
}

}  // namespace stillmap::gdg

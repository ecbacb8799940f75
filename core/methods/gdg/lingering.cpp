#include "core/methods/gdg/lingering.h"

#include "core/cloud/coordinates.h"

#include <format>

namespace stillmap::gdg {
namespace {

constexpr double kShare = 0.9;
constexpr std::size_t kMaxListed = 1000;

}  // namespace

void Lingering::observe(const Classifier& classified, std::size_t frame) {
  if (frames_.size() == window_) {
    for (const CellKey key : frames_.front()) {
      if (--stays_.at(key).frames == 0) stays_.erase(key);
    }
    frames_.pop_front();
  }

  const Scan& cloud = classified.frame().cloud;
  auto& keys = frames_.emplace_back();
  ankerl::unordered_dense::set<CellKey> counted;
  std::vector<CellKey> persistent;
  for (const std::uint32_t point : classified.foreground()) {
    const CellKey key = cell_key(cell_of(cloud.points[point], model_.grid.cell_size));
    if (!counted.insert(key).second) continue;
    Stay& stay = stays_[keys.emplace_back(key)];
    if (static_cast<double>(++stay.frames) < kShare * static_cast<double>(window_)) continue;
    persistent.push_back(key);
    if (std::exchange(stay.reported, true)) continue;
    ++found_count_;
    found_.push_back({.frame = frame, .position = model_.map_position(key, cloud.points.z()[point])});
    if (found_.size() > kMaxListed) found_.pop_front();
  }
  if (absorb_ && !persistent.empty()) absorb(cloud, persistent);
}

void Lingering::absorb(const Scan& cloud, const std::vector<CellKey>& keys) {
  VoxelGroups columns = VoxelGroups::columns(model_.grid.cell_size), voxels(model_.grid.voxel_size);
  columns.group(cloud);
  const auto heights = heights_by_cell(cloud, columns);
  ByCell<float> filled;
  for (const Voxel& place : cells_of_voxels(cloud, model_.grid, voxels)) ++filled[cell_key(place)];
  for (const CellKey key : keys) {
    const Voxel place = cell_at(key);
    const Heights& now = heights[columns.find(place)];
    cells_.set(place, {.mean = static_cast<float>(now.mean()),
                       .deviation = static_cast<float>(std::sqrt(now.variance())),
                       .lowest = now.lowest,
                       .voxels = std::max(cells_[cells_.find(place.x(), place.y())].voxels, filled[key])});
  }
}

void Lingering::report(Findings& findings) const {
  Json& listed = findings.details["persistent_cells"] = Json::array();
  for (const auto& [frame, position] : found_)
    listed.push_back({{"frame", frame}, {"position", coordinates(position)}});
  if (found_.empty()) return;
  const auto& [frame, position] = found_.front();
  findings.warnings.push_back(
      std::format("Something has come to stay: {} cells held foreground in 90% of {} frames, one at ({:.1f}, {:.1f}) "
                  "by frame {}. They were {}.",
                  found_count_, window_, position.x(), position.y(), frame,
                  absorb_ ? "absorbed into the background" : "left as foreground"));
}

}  // namespace stillmap::gdg

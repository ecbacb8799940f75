#include "core/methods/gdg/lingering.h"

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

  const VoxelGroups& cells = classified.cells();
  auto& keys = frames_.emplace_back();
  std::vector<bool> counted(cells.size());
  std::vector<std::uint32_t> persistent;
  for (const std::uint32_t point : classified.foreground()) {
    const std::uint32_t group = cells.of_point(point);
    if (counted[group]) continue;
    counted[group] = true;
    Stay& stay = stays_[keys.emplace_back(key_of(cells.voxels()[group]))];
    if (static_cast<double>(++stay.frames) < kShare * static_cast<double>(window_)) continue;
    persistent.push_back(group);
    if (std::exchange(stay.reported, true)) continue;
    ++found_count_;
    found_.push_back(
        {.frame = frame, .position = model_.map_position(keys.back(), classified.frame().cloud.points.z()[point])});
    if (found_.size() > kMaxListed) found_.pop_front();
  }
  if (absorb_ && !persistent.empty()) absorb(classified, persistent);
}

void Lingering::absorb(const Classifier& classified, const std::vector<std::uint32_t>& groups) {
  const auto heights = heights_by_cell(classified.frame().cloud, classified.cells());
  for (const std::uint32_t group : groups) {
    Cell& cell = model_.cells[key_of(classified.cells().voxels()[group])];
    cell = {.mean = static_cast<float>(heights[group].mean()),
            .deviation = static_cast<float>(std::sqrt(heights[group].variance())),
            .lowest = heights[group].lowest,
            .voxels = std::max<float>(cell.voxels, classified.voxels_in_cell(group))};
  }
}

void Lingering::report(Findings& findings) const {
  Json& listed = findings.details["persistent_cells"] = Json::array();
  for (const auto& [frame, position] : found_)
    listed.push_back({{"frame", frame}, {"position", {position.x(), position.y(), position.z()}}});
  if (found_.empty()) return;
  const auto& [frame, position] = found_.front();
  findings.warnings.push_back(
      std::format("Something has come to stay: {} cells held foreground in 90% of {} frames, one at ({:.1f}, {:.1f}) "
                  "by frame {}. They were {}.",
                  found_count_, window_, position.x(), position.y(), frame,
                  absorb_ ? "absorbed into the background" : "left as foreground"));
}

}  // namespace stillmap::gdg

#include "core/methods/gdg/updater.h"

namespace stillmap::gdg {
namespace {

constexpr double kHeightRate = 0.1, kCountRate = 0.2;
constexpr std::size_t kMaxWindow = 25;  // frames; a longer one would keep the voxels that snow has buried

}  // namespace

void Updater::learn(const Classifier& classified) {
  slide_window(classified);
  const VoxelGroups& cells = classified.cells();
  std::vector<bool> holds_foreground(cells.size());
  for (const std::uint32_t point : classified.foreground()) holds_foreground[cells.of_point(point)] = true;

  const auto heights = heights_by_cell(classified.frame().cloud, cells);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const CellKey key = key_of(cells.voxels()[i]);
    const auto found = model_.cells.find(key);
    if (holds_foreground[i] || found == model_.cells.end()) continue;
    Cell& cell = found->second;
    const double shift = heights[i].mean() - cell.mean;
    const double kept = (cell.deviation * double{cell.deviation}) + (kHeightRate * shift * shift);
    cell.deviation = static_cast<float>(std::sqrt(((1 - kHeightRate) * kept) + (kHeightRate * heights[i].variance())));
    cell.mean += static_cast<float>(kHeightRate * shift);
    cell.lowest += static_cast<float>(kHeightRate * shift);
    const auto voxels = window_voxels_.find(key);
    cell.voxels +=
        static_cast<float>(kCountRate * ((voxels == window_voxels_.end() ? 0 : voxels->second) - double{cell.voxels}));
  }
}

void Updater::slide_window(const Classifier& classified) {
  if (frames_.size() == std::clamp<std::size_t>(model_.frames, 1, kMaxWindow)) {
    for (const auto& change : frames_.front()) {
      window_.undo(change);
      count_voxels(change, change.observed & ~window_.bricks()[change.number].occupied, -1);
    }
    frames_.pop_front();
  }

  const VoxelGroups& voxels = classified.voxels();
  std::vector<bool> is_background(voxels.size());
  auto foreground = classified.foreground().begin();
  for (std::uint32_t i = 0; i < classified.frame().cloud.points.size(); ++i) {
    if (foreground != classified.foreground().end() && *foreground == i) {
      ++foreground;
    } else if (voxels.of_point(i) != VoxelGroups::kAbsent) {
      is_background[voxels.of_point(i)] = true;
    }
  }

  auto& changes = frames_.emplace_back();
  std::size_t group = 0;
  for (const Brick& brick : voxels.set().bricks()) {
    std::uint64_t bits = 0;
    for_each_bit(brick.occupied,
                 [&](std::uint32_t bit) { bits |= static_cast<std::uint64_t>(is_background[group++]) << bit; });
    if (bits == 0) continue;
    const VoxelWindow::Change change{.number = window_.number_of(brick.corner), .hit = bits, .observed = bits};
    count_voxels(change, bits & ~window_.bricks()[change.number].occupied, 1);
    window_.add(change);
    changes.push_back(change);
  }
}

void Updater::count_voxels(const VoxelWindow::Change& change, std::uint64_t bits, int step) {
  for_each_bit(bits, [&](std::uint32_t bit) {
    const Vector3 centre = centre_of(window_.bricks()[change.number].voxel(bit), model_.grid.voxel_size);
    const auto entry = window_voxels_.try_emplace(key_of(cell_of(centre, model_.grid.cell_size))).first;
    entry->second += step;
    if (entry->second == 0) window_voxels_.erase(entry);
  });
}

}  // namespace stillmap::gdg

#include <deque>

#include "core/methods/common/voxel_window.h"
#include "core/methods/temporal/temporal_evidence.h"

namespace stillmap {
namespace {

class OnlineTemporalGatherer : public OnlineGatherer {
 public:
  OnlineTemporalGatherer(TemporalConfig config, std::size_t window, ThreadPool& pool)
      : config_(std::move(config)),
        window_size_(window),
        pool_(pool),
        own_(config_.voxel_size),
        canvases_(config_.gate.value_or(RangeConfig()), pool.size()) {}

  Evidence push(const ScanPtr& scan) override {
    Frame frame{.scan = scan, .index = pushed_++};
    const bool advances = config_.gate || scan->info.finite_count > 0;
    // Finding the new scan's voxels and forgetting the oldest touch different memory.
    pool_.for_each(2, [&](std::size_t task) {
      if (task == 0) find_own_voxels(*scan);
      if (task == 1 && advances && frames_.size() == window_size_) drop_oldest();
    });

    for (const Brick& brick : own_.bricks()) {
      frame.changes.push_back(
          {.number = window_.number_of(brick.corner), .hit = brick.occupied, .observed = brick.occupied});
    }
    if (config_.gate) add_sightings(scan, frame.changes);
    for (const auto& change : frame.changes) window_.add(change);

    Evidence evidence = read_counts(*scan, frame.changes);
    history_ += static_cast<std::size_t>(scan->info.finite_count > 0);
    evidence.history = history_;
    if (advances) frames_.push_back(std::move(frame));
    return evidence;
  }

  std::vector<Testimony> testify(const ScanPtr& scan, std::size_t point) override {
    push(scan);
    std::vector<Testimony> testimony;
    if (slots_[point] == VoxelSet::kAbsent) return testimony;
    const std::uint32_t number = frames_.back().changes[slots_[point] / Brick::kVoxels].number;
    const auto observed = [&](const VoxelWindow::Change& change) {
      return change.number == number && ((change.observed >> (slots_[point] % Brick::kVoxels)) & 1U) != 0;
    };
    for (const Frame& frame : frames_) {
      if (std::ranges::none_of(frame.changes, observed)) continue;
      if (auto said = voxel_testimony(*frame.scan, frame.index, scan->map_point(point), config_))
        testimony.push_back(std::move(*said));
    }
    return testimony;
  }

 private:
  struct Frame {
    ScanPtr scan;
    std::size_t index = 0;
    std::vector<VoxelWindow::Change> changes;  // first those of the scan's own bricks, in their order
  };

  void find_own_voxels(const Scan& scan) {
    own_.clear();
    slots_.resize(Points::padded(scan.points.size()));
    own_.insert(scan, config_.limits, slots_.data());
  }

  void drop_oldest() {
    for (const auto& change : frames_.front().changes) window_.undo(change);
    frames_.pop_front();
  }

  /// Adds the window's voxels that this scan saw through.
  void add_sightings(const ScanPtr& scan, std::vector<VoxelWindow::Change>& changes) {
    const RangeView view = canvases_.picture({scan}, scan->info.origin(), pool_);
    const std::span bricks = window_.bricks();
    const auto pieces = split_range(bricks.size(), 4096);
    std::vector<std::uint64_t> seen_through(bricks.size());
    pool_.for_each(pieces.size(), [&](std::size_t p) {
      std::ranges::copy(seen_through_voxels(bricks.subspan(pieces[p].begin, pieces[p].size()), view, config_),
                        &seen_through[pieces[p].begin]);
    });
    for (auto& change : changes) change.observed |= std::exchange(seen_through[change.number], 0);
    for (std::uint32_t number = 0; number < seen_through.size(); ++number) {
      if (seen_through[number] != 0) changes.push_back({.number = number, .observed = seen_through[number]});
    }
  }

  Evidence read_counts(const Scan& scan, const std::vector<VoxelWindow::Change>& changes) {
    Evidence evidence;
    Count* const hits = evidence.add(kHits, scan.points.size());
    Count* const observations = config_.gate ? evidence.add(kObservations, scan.points.size()) : nullptr;
    const auto pieces = split_range(scan.points.size(), 16'384);
    pool_.for_each(pieces.size(), [&](std::size_t p) {
      for (std::size_t i = pieces[p].begin; i < pieces[p].end; ++i) {
        const bool counted = slots_[i] != VoxelSet::kAbsent;
        const std::uint32_t number = counted ? changes[slots_[i] / Brick::kVoxels].number : 0,
                            bit = slots_[i] % Brick::kVoxels;
        hits[i] = counted ? window_.hits(number, bit) : 0;
        if (observations != nullptr) observations[i] = counted ? window_.observations(number, bit) : 0;
      }
    });
    return evidence;
  }

  TemporalConfig config_;
  std::size_t window_size_;
  ThreadPool& pool_;
  VoxelSet own_;
  Buffer<std::uint32_t> slots_;  // of the new scan's points in own_
  RangeCanvases canvases_;
  VoxelWindow window_;
  std::deque<Frame> frames_;
  std::size_t pushed_ = 0;
  std::size_t history_ = 0;  // scans with points
};

}  // namespace

std::unique_ptr<OnlineGatherer> online_temporal_gatherer(TemporalConfig config, std::size_t window, ThreadPool& pool) {
  return std::make_unique<OnlineTemporalGatherer>(std::move(config), window, pool);
}

}  // namespace stillmap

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
        own_{.voxels = VoxelSet(config_.voxel_size)},
        next_(own_),
        canvases_(config_.gate.value_or(RangeConfig()), pool.size()) {}

  void expect(const ScanPtr& scan) override { expected_ = scan; }

  Evidence push(const ScanPtr& scan) override {
    Frame frame{.scan = scan, .index = pushed_++};
    const bool advances = config_.gate || scan->info.finite_count > 0;
    const auto make_room = [&] {
      if (advances && frames_.size() == window_size_) drop_oldest();
    };
    const bool is_ready = next_.scan == scan;
    if (is_ready) {
      std::swap(own_, next_);
    } else {
      side_by_side([&] { own_.find(scan, config_.limits); }, make_room);
    }
    side_by_side(
        [&] { next_.find(std::exchange(expected_, nullptr), config_.limits); },
        [&] {
          if (is_ready) make_room();
          for (const Brick& brick : own_.voxels.bricks()) {
            frame.changes.push_back(
                {.number = window_.number_of(brick.corner), .hit = brick.occupied, .observed = brick.occupied});
          }
          if (!config_.gate) add(frame);
        });
    if (config_.gate) {
      add_sightings(scan, frame.changes);
      add(frame);
    }

    Evidence evidence = read_counts(*scan, frame.changes);
    history_ += static_cast<std::size_t>(scan->info.finite_count > 0);
    evidence.history = history_;
    if (advances) frames_.push_back(std::move(frame));
    return evidence;
  }

  std::vector<Testimony> testify(const ScanPtr& scan, std::size_t point) override {
    push(scan);
    std::vector<Testimony> testimony;
    if (own_.slots[point] == VoxelSet::kAbsent) return testimony;
    const std::uint32_t number = frames_.back().changes[own_.slots[point] / Brick::kVoxels].number;
    const auto observed = [&](const VoxelWindow::Change& change) {
      return change.number == number && ((change.observed >> (own_.slots[point] % Brick::kVoxels)) & 1U) != 0;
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

  struct ScanVoxels {
    ScanPtr scan;
    VoxelSet voxels;
    Buffer<std::uint32_t> slots;  // by point

    void find(ScanPtr of, const ReturnLimits& limits) {
      scan = std::move(of);
      if (!scan) return;
      voxels.clear();
      slots.resize(Points::padded(scan->points.size()));
      voxels.insert(*scan, limits, slots.data());
    }
  };

  /// Finding a scan's voxels and changing the window touch different memory.
  void side_by_side(const std::function<void()>& finding, const std::function<void()>& changing) {
    pool_.for_each(2, [&](std::size_t task) { (task == 0 ? finding : changing)(); });
  }

  void add(const Frame& frame) {
    for (const auto& change : frame.changes) window_.add(change);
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
        const bool counted = own_.slots[i] != VoxelSet::kAbsent;
        const std::uint32_t number = counted ? changes[own_.slots[i] / Brick::kVoxels].number : 0,
                            bit = own_.slots[i] % Brick::kVoxels;
        hits[i] = counted ? window_.hits(number, bit) : 0;
        if (observations != nullptr) observations[i] = counted ? window_.observations(number, bit) : 0;
      }
    });
    return evidence;
  }

  TemporalConfig config_;
  std::size_t window_size_;
  ThreadPool& pool_;
  ScanVoxels own_, next_;
  ScanPtr expected_;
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

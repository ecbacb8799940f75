#include "core/methods/gdg/builder.h"

#include <format>
#include <numeric>

#include "core/base/error.h"
#include "core/base/job.h"
#include "core/base/statistics.h"
#include "core/cloud/frames.h"
#include "core/methods/gdg/persistence.h"
#include "core/methods/gdg/placement.h"

namespace stillmap::gdg {
namespace {

constexpr std::size_t kPlacementFrames = 10;
constexpr std::size_t kLandmarks = 1500;
constexpr std::size_t kBatchFrames = 3;  // more would only wait for their turn to be added

/// The memory for one frame.
struct Seat {
  explicit Seat(const Grid& grid) : cells(VoxelGroups::columns(grid.cell_size)), voxels(grid.voxel_size) {}

  Frame frame;
  double weight = 1;  // by time
  Persistence::Sighting sighting;
  VoxelGroups cells, voxels;
  std::vector<Heights> heights;
  std::vector<VoxelGroups::Sum> sums;
};

struct CellHeights {
  Heights plain, weighted;

  /// Weights move the mean and may widen the Gaussian. They never narrow it, or leaves seen early would fall outside.
  [[nodiscard]] Cell cell() const {
    const double shift = weighted.mean() - plain.mean();
    const double variance = std::max(weighted.variance(), plain.variance() + (shift * shift));
    return {.mean = static_cast<float>(weighted.mean()),
            .deviation = static_cast<float>(std::sqrt(variance)),
            .lowest = plain.lowest};
  }
};

class Builder {
 public:
  Builder(Sequence& scans, std::vector<IndexRange> frames, const BuildConfig& config, ThreadPool& pool)
      : scans_(scans),
        frames_(std::move(frames)),
        config_(config),
        pool_(pool),
        seats_(2 * kBatchFrames, Seat(config.grid)),
        model_{.grid = config.grid, .frames = frames_.size()},
        voxels_(config.grid.voxel_size) {}

  Task<Model> build(Findings& findings) {
    std::vector<ScanPtr> sample;
    const auto chosen = config_.align_sensors ? spread_through(frames_, kPlacementFrames) : std::vector{frames_.back()};
    for (const IndexRange frame : chosen) {
      std::ranges::copy(co_await scans_.fetch(frame), std::back_inserter(sample));
    }
    const int last_sensor = std::ranges::max_element(scans_.infos(), {}, &ScanInfo::sensor)->sensor;
    model_.sensors = place_sensors(sample, static_cast<std::size_t>(last_sensor) + 1, config_, pool_, findings);

    Persistence persistence(config_.persistence, config_.time_weight);
    if (config_.persistence > 0) {
      co_await for_each_frame(
          "Finding what persists", [](Seat& seat) { seat.sighting.group(seat.frame.cloud); },
          [&](Seat& seat) { persistence.add(seat.sighting, seat.weight); });
      persistence.settle();
    }
    co_await for_each_frame(
        "Modelling the background", [&](Seat& seat) { measure(seat, persistence); }, [&](Seat& seat) { add(seat); });
    count_usual_returns();  // by now the frames have all been read
    fill_cells();
    co_return std::move(model_);
  }

 private:
  /// `work` runs on several frames at once, and meanwhile `finish` runs on each of the batch before, in order.
  Task<> for_each_frame(std::string stage, std::function<void(Seat&)> work, std::function<void(Seat&)> finish) {
    const auto seat_of = [&](std::size_t frame) -> Seat& { return seats_[frame % seats_.size()]; };
    IndexRange worked;
    const auto finish_worked = [&] {
      for (const std::size_t frame : worked.indices()) finish(seat_of(frame));
    };
    for (const IndexRange batch : split_range(frames_.size(), kBatchFrames)) {
      std::vector<std::vector<ScanPtr>> scans;
      for (std::size_t i = batch.begin; i < batch.end; ++i) scans.push_back(co_await scans_.fetch(frames_[i]));
      pool_.for_each(1 + batch.size(), [&](std::size_t task) {
        if (task == 0) {
          finish_worked();
          return;
        }
        const std::size_t frame = batch.begin + task - 1;
        Seat& seat = seat_of(frame);
        seat.frame = Frame(scans[task - 1], model_.sensors, config_.limits);
        seat.weight = weight_of(frame);
        work(seat);
      });
      worked = batch;
      co_await report_progress(stage, batch.end, frames_.size());
    }
    finish_worked();
  }

  [[nodiscard]] double weight_of(std::size_t frame) const {
    double weight = 1;
    for (std::size_t later = frame + 1; later < frames_.size(); ++later)
      weight = std::max(weight * config_.time_weight, 1e-200);
    return weight;
  }

  void count_usual_returns() {
    std::vector<double> scans(model_.sensors.size());
    for (const IndexRange frame : frames_) {
      for (const ScanInfo& scan : std::span(scans_.infos()).subspan(frame.begin, frame.size())) {
        const auto sensor = static_cast<std::size_t>(scan.sensor);
        double& usual = model_.sensors[sensor].usual_returns;
        usual += (static_cast<double>(scan.finite_count) - usual) / ++scans[sensor];
      }
    }
  }

  void measure(Seat& seat, const Persistence& persistence) const {
    Scan& cloud = seat.frame.cloud;
    if (config_.persistence > 0) {
      seat.sighting.group(cloud);
      persistence.keep_background(seat.sighting, cloud);
    }
    seat.cells.group(cloud);
    seat.heights = heights_by_cell(cloud, seat.cells);
    seat.voxels.group(cloud);
    seat.sums = seat.voxels.sums(cloud);
  }

  void add(const Seat& seat) {
    // Each loop waits for one kind of memory only, so that the processor can wait for many items at once.
    numbers_.resize(seat.cells.size());
    std::ranges::transform(seat.cells.voxels(), numbers_.begin(), [&](const Voxel& cell) {
      const auto next = static_cast<std::uint32_t>(cell_numbers_.size());
      return cell_numbers_.try_emplace(cell_key(cell), next).first->second;
    });
    heights_.resize(cell_numbers_.size());
    for (std::size_t i = 0; i < numbers_.size(); ++i) {
      heights_[numbers_[i]].plain.add(seat.heights[i], 1);
      heights_[numbers_[i]].weighted.add(seat.heights[i], seat.weight);
    }

    slots_.clear();
    for (const Brick& brick : seat.voxels.set().bricks()) {
      const std::uint32_t first = voxels_.insert(brick) * Brick::kVoxels;
      for_each_bit(brick.occupied, [&](std::uint32_t bit) { slots_.push_back(first + bit); });
    }
    sum_of_slot_.resize(voxels_.slot_count(), VoxelSet::kAbsent);
    numbers_.resize(slots_.size());
    std::ranges::transform(slots_, numbers_.begin(), [&](std::uint32_t slot) { return sum_of_slot_[slot]; });
    for (std::size_t i = 0; i < numbers_.size(); ++i) {
      if (numbers_[i] == VoxelSet::kAbsent) {
        numbers_[i] = sum_of_slot_[slots_[i]] = static_cast<std::uint32_t>(sums_.size());
        sums_.emplace_back();
      }
    }
    for (std::size_t i = 0; i < numbers_.size(); ++i) {
      sums_[numbers_[i]].points += seat.sums[i].points;
      sums_[numbers_[i]].count += seat.sums[i].count;
    }

    for (std::size_t s = 0; s < seat.frame.scans.size(); ++s) {
      auto& landmarks = model_.sensors[static_cast<std::size_t>(seat.frame.scans[s]->info.sensor)].landmarks;
      if (landmarks.empty()) landmarks = spread_through(thin(seat.frame.part(s), 0.5), kLandmarks);
    }
  }

  void fill_cells() {
    for (const auto& [key, number] : cell_numbers_) model_.cells[key] = heights_[number].cell();
    for (const auto& sum : sums_) {
      const auto found = model_.cells.find(cell_key(cell_of(sum.centroid(), config_.grid.cell_size)));
      if (found != model_.cells.end()) ++found->second.voxels;
    }
  }

  Sequence& scans_;
  std::vector<IndexRange> frames_;
  BuildConfig config_;
  ThreadPool& pool_;
  std::vector<Seat> seats_;
  Model model_;
  ByCell<std::uint32_t> cell_numbers_;
  std::vector<CellHeights> heights_;  // by those numbers
  VoxelSet voxels_;
  std::vector<std::uint32_t> sum_of_slot_;
  std::vector<VoxelGroups::Sum> sums_;
  Buffer<std::uint32_t> slots_, numbers_;  // of the frame that is being added
};

}  // namespace

Task<Model> build_model(Sequence& scans, BuildConfig config, ThreadPool& pool, Findings& findings) {
  const auto frames = frames_of(scans.infos());
  const IndexRange range{.begin = config.frames.begin, .end = std::min(config.frames.end, frames.size())};
  if (range.begin >= range.end) {
    throw InputError(std::format("No frame is left for the background: it starts at {} and ends before {}.",
                                 range.begin, range.end));
  }
  const auto allowed = std::span(frames).subspan(range.begin, range.size());
  Builder builder(scans, spread_through(std::vector(allowed.begin(), allowed.end()), config.max_frames), config, pool);
  co_return co_await builder.build(findings);
}

}  // namespace stillmap::gdg

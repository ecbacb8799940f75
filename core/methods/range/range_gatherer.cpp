#include "core/base/steps.h"
#include "core/methods/common/voxel_memo.h"
#include "core/methods/range/range_evidence.h"

namespace stillmap {
namespace {

constexpr std::size_t kComparisonsPerStep = 20'000'000;  // for each thread
constexpr std::size_t kPicturesPerStep = 8;

class RangeGatherer : public Gatherer {
 public:
  RangeGatherer(RangeConfig config, const Inputs& inputs)
      : config_(std::move(config)),
        inputs_(inputs),
        map_limits_(inputs.map_limits(config_.limits)),
        canvases_(config_, inputs.pool.size()),
        memo_(config_.voxel, {kSeenThrough, kSurfaceHits}, map_limits_, inputs.pool) {}

  Task<std::vector<Evidence>> gather(IndexRange range) override {
    Bounds bounds;
    for (std::size_t i = range.begin; i < range.end; ++i) bounds.extend(map_limits_.map_bounds(inputs_.map.infos()[i]));
    const auto views = co_await views_of(bounds);
    const auto scans = co_await inputs_.map.fetch(range);
    const auto judge_centres = [&](std::vector<ScanPtr> centres) { return judge(std::move(centres), {}, views); };
    auto judging = config_.voxel > 0 ? memo_.recall(scans, judge_centres) : judge(scans, map_limits_, views);
    auto evidence = co_await judging;
    co_await report_progress("Comparing ranges", range.end, inputs_.map.size());
    co_return evidence;
  }

  Task<std::vector<Testimony>> testify(ScanPtr scan, std::size_t, std::size_t point) override {
    Vector3 position = scan->map_point(point);
    if (config_.voxel > 0) position = centre_of(voxel_of(position, config_.voxel), config_.voxel);
    co_await views_of(Bounds(position));
    std::vector<Testimony> testimony;
    for (const auto& [index, view] : views_) add_testimony(view, index, position, config_, testimony);
    co_return testimony;
  }

  [[nodiscard]] std::uint64_t comparisons() const override { return comparisons_; }

 private:
  Task<std::vector<Evidence>> judge(std::vector<ScanPtr> scans, ReturnLimits limits,
                                    std::span<const RangeView* const> views) {
    std::vector<Evidence> evidence(scans.size());
    std::ranges::transform(scans, evidence.begin(), [](const ScanPtr& scan) { return blank_sightings(*scan); });
    const auto chunks = split_into_chunks(scans, kSightingBlocks);
    const std::size_t per_step = kComparisonsPerStep / (kSightingBlocks * kBlock * (views.size() + 1));
    co_await for_each_in_steps(inputs_.pool, chunks.size(), per_step, [&](std::size_t c, std::size_t) {
      const auto [i, blocks] = chunks[c];
      comparisons_ += count_sightings(*scans[i], blocks, limits, views, config_, evidence[i]);
    });
    co_return evidence;
  }

  /// The scans within range of a region, as images. Others are forgotten, so a long drive needs no more memory.
  Task<std::vector<const RangeView*>> views_of(Bounds region) {
    std::vector<const RangeView*> views;
    std::vector<std::size_t> missing;
    const double reach = config_.range_limit + config_.voxel;  // a centre may lie outside the region
    for (std::size_t i = 0; i < inputs_.scans.size(); ++i) {
      if (region.isEmpty() || region.exteriorDistance(inputs_.scans.infos()[i].origin()) > reach) {
        views_.erase(i);
        continue;
      }
      const auto [entry, is_new] = views_.try_emplace(i);
      views.push_back(&entry->second);
      if (is_new) missing.push_back(i);
    }
    for (const IndexRange step : split_range(missing.size(), kPicturesPerStep * inputs_.pool.size())) {
      const auto indices = std::span(missing).subspan(step.begin, step.size());
      const auto scans = co_await inputs_.scans.fetch(std::vector(indices.begin(), indices.end()));
      if (scans.size() == 1) {
        views_.at(indices[0]) = canvases_.picture(scans, scans[0]->info.origin(), inputs_.pool);
      } else {
        inputs_.pool.for_each(scans.size(), [&](std::size_t i, std::size_t thread) {
          views_.at(indices[i]) = canvases_.picture(*scans[i], thread);
        });
      }
      co_await end_step();
    }
    co_return views;
  }

  RangeConfig config_;
  Inputs inputs_;
  ReturnLimits map_limits_;
  RangeCanvases canvases_;
  VoxelMemo memo_;
  std::map<std::size_t, RangeView> views_;
  std::atomic<std::uint64_t> comparisons_ = 0;
};

}  // namespace

std::unique_ptr<Gatherer> range_gatherer(RangeConfig config, const Inputs& inputs) {
  return std::make_unique<RangeGatherer>(std::move(config), inputs);
}

}  // namespace stillmap

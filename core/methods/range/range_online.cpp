#include "core/methods/range/range_evidence.h"

namespace stillmap {
namespace {

class OnlineRangeGatherer : public OnlineGatherer {
 public:
  OnlineRangeGatherer(RangeConfig config, std::size_t window, ThreadPool& pool)
      : config_(std::move(config)), window_(window), pool_(pool), canvases_(config_, pool.size()) {}

  Evidence push(const ScanPtr& scan) override {
    const RangeView view = canvases_.picture(history_, scan->info.origin(), pool_);
    const std::array views{&view};
    Evidence evidence = blank_sightings(*scan);
    const auto chunks = split_range(scan->points.block_count(), kSightingBlocks);
    pool_.for_each(chunks.size(),
                   [&](std::size_t c) { count_sightings(*scan, chunks[c], config_.limits, views, config_, evidence); });

    if (scan->info.finite_count > 0) history_.push_back(scan);
    if (history_.size() > window_) history_.erase(history_.begin());
    evidence.history = ++pushed_;
    return evidence;
  }

  std::vector<Testimony> testify(const ScanPtr& scan, std::size_t point) override {
    std::vector<Testimony> testimony;
    add_testimony(canvases_.picture(history_, scan->info.origin(), pool_), pushed_, scan->map_point(point), config_,
                  testimony);
    for (Testimony& said : testimony) said.finding += ", going by the scans before";
    return testimony;
  }

 private:
  RangeConfig config_;
  std::size_t window_;
  ThreadPool& pool_;
  RangeCanvases canvases_;
  std::vector<ScanPtr> history_;
  std::size_t pushed_ = 0;
};

}  // namespace

std::unique_ptr<OnlineGatherer> online_range_gatherer(RangeConfig config, std::size_t window, ThreadPool& pool) {
  return std::make_unique<OnlineRangeGatherer>(std::move(config), window, pool);
}

}  // namespace stillmap

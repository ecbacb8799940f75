#include "core/base/job.h"
#include "core/methods/scan_ratio/ratio_round.h"

namespace stillmap {
namespace {

constexpr std::size_t kBinningsPerRound = 64'000'000;  // two bytes each
constexpr std::size_t kMaxViewsPerRound = 4;

/// Takes the views in order, only as far as the scans asked for need, so that a long drive needs no more memory.
class ScanRatioGatherer : public Gatherer {
 public:
  ScanRatioGatherer(const ScanRatioConfig& config, const Inputs& inputs)
      : config_(config), inputs_(inputs), round_(config, inputs.map_limits(config.limits), inputs.pool) {
    for (const ScanInfo& scan : inputs.map.infos())
      map_bounds_.push_back(inputs.map_limits(config.limits).map_bounds(scan));
  }

  Task<std::vector<Evidence>> gather(IndexRange range) override {
    std::size_t views_needed = inputs_.scans.size();
    while (views_needed > views_done_ && reached({.begin = views_needed - 1, .end = views_needed}, range).empty())
      --views_needed;
    while (views_done_ < views_needed) co_await next_round(range.begin);

    std::vector<Evidence> evidence;
    for (std::size_t scan = range.begin; scan < range.end; ++scan) {
      evidence.push_back(std::move(evidence_of(scan)));
      unfinished_.erase(scan);
    }
    co_return evidence;
  }

  Task<std::vector<Testimony>> testify(ScanPtr scan, std::size_t, std::size_t point) override {
    return scan_ratio_testimony(config_, inputs_, scan->map_point(point));
  }

 private:
  /// Those of the map's scans that any of the views reaches.
  [[nodiscard]] std::vector<std::size_t> reached(IndexRange views, IndexRange scans) const {
    std::vector<std::size_t> indices;
    for (std::size_t scan = scans.begin; scan < scans.end; ++scan) {
      const auto reaches = [&](const ScanInfo& view) { return config_.grid.reaches(map_bounds_[scan], view.origin()); };
      if (std::ranges::any_of(std::span(inputs_.scans.infos()).subspan(views.begin, views.size()), reaches))
        indices.push_back(scan);
    }
    return indices;
  }

  /// Scans before `first_unfinished` were handed over because no later view reaches them.
  Task<> next_round(std::size_t first_unfinished) {
    const IndexRange open{.begin = first_unfinished, .end = inputs_.map.size()};
    std::size_t points = 1;
    for (const std::size_t scan : reached({.begin = views_done_, .end = views_done_ + 1}, open))
      points += inputs_.map.infos()[scan].point_count;
    const std::size_t count = std::clamp<std::size_t>(kBinningsPerRound / points, 1, kMaxViewsPerRound);
    const IndexRange views{.begin = views_done_, .end = std::min(views_done_ + count, inputs_.scans.size())};

    const auto indices = reached(views, open);
    std::vector<Evidence*> evidence(indices.size());
    std::ranges::transform(indices, evidence.begin(), [&](std::size_t scan) { return &evidence_of(scan); });
    map_ = co_await inputs_.map.fetch(indices);
    co_await round_.vote(co_await inputs_.scans.fetch(views), map_, std::move(evidence));
    views_done_ = views.end;
    co_await report_progress("Comparing heights", views_done_, inputs_.scans.size());
  }

  Evidence& evidence_of(std::size_t scan) {
    const auto [entry, is_new] = unfinished_.try_emplace(scan);
    const std::size_t points = inputs_.map.infos()[scan].point_count;
    for (const char* name : {kRatioVotes, kRatioObservations}) {
      if (is_new) std::fill_n(entry->second.add(name, points), Points::padded(points), 0);
    }
    return entry->second;
  }

  ScanRatioConfig config_;
  Inputs inputs_;
  RatioRound round_;
  std::vector<Bounds> map_bounds_;
  std::vector<ScanPtr> map_;  // the last round's, held so that the next need not read them again
  std::map<std::size_t, Evidence> unfinished_;
  std::size_t views_done_ = 0;
};

}  // namespace

std::unique_ptr<Gatherer> scan_ratio_gatherer(const ScanRatioConfig& config, const Inputs& inputs) {
  return std::make_unique<ScanRatioGatherer>(config, inputs);
}

}  // namespace stillmap

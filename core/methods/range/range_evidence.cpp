#include "core/methods/range/range_evidence.h"

namespace stillmap {

std::vector<RangeCanvas>& RangeCanvases::of_thread(std::size_t thread) {
  std::vector<RangeCanvas>& canvases = canvases_[thread];
  while (canvases.size() < config_.resolutions.size())
    canvases.emplace_back(config_.resolutions[canvases.size()], config_.min_returns, config_.look_below);
  return canvases;
}

RangeView RangeCanvases::picture(const Scan& scan, std::size_t thread) {
  RangeView view;
  for (RangeCanvas& canvas : of_thread(thread)) view.push_back(canvas.picture(scan, config_.limits));
  return view;
}

RangeView RangeCanvases::picture(const std::vector<ScanPtr>& scans, const Vector3& origin, ThreadPool& pool) {
  const auto chunks = split_into_chunks(scans, 32);
  pool.for_each(chunks.size(), [&](std::size_t c, std::size_t thread) {
    for (RangeCanvas& canvas : of_thread(thread))
      canvas.draw(*scans[chunks[c].scan], chunks[c].blocks, config_.limits, origin);
  });
  RangeView view;
  for (RangeCanvas& canvas : of_thread(0)) {
    for (auto& others : std::span(canvases_).subspan(1)) {
      if (!others.empty()) canvas.absorb(others[view.size()]);
    }
    view.push_back(canvas.take(origin));
  }
  return view;
}

Evidence blank_sightings(const Scan& scan) {
  Evidence evidence;
  evidence.add(kSeenThrough, scan.points.size());
  evidence.add(kSurfaceHits, scan.points.size());
  return evidence;
}

std::size_t count_sightings(const Scan& scan, IndexRange blocks, const ReturnLimits& limits,
                            std::span<const RangeView* const> views, const RangeConfig& config, Evidence& evidence) {
  const std::size_t resolutions = config.resolutions.size();
  std::array<PointBlock, kSightingBlocks> points;
  for (std::size_t b = 0; b < blocks.size(); ++b) points.at(b).load(scan, blocks.begin + b, limits);

  std::vector<SightVotes> votes(blocks.size() * resolutions);
  std::size_t comparisons = 0;
  Bearings bearings;
  for (const RangeView* view : views) {
    const Vector3& origin = view->front().origin();
    for (std::size_t b = 0; b < blocks.size(); ++b) {
      if (points[b].bounds.squaredExteriorDistance(origin) > config.range_limit * config.range_limit) continue;
      bearings.spherical(points[b], origin, config.range_limit);
      for (std::size_t r = 0; r < resolutions; ++r)
        (*view)[r].vote(points[b], bearings, config.margin, votes[(b * resolutions) + r]);
      comparisons += std::min(kBlock, scan.points.size() - points[b].first);
    }
  }

  for (std::size_t b = 0; b < blocks.size(); ++b) {
    Count* const seen_through = evidence[kSeenThrough] + points[b].first;
    Count* const surface_hits = evidence[kSurfaceHits] + points[b].first;
    const auto own = std::span(votes).subspan(b * resolutions, resolutions);
    for (std::size_t i = 0; i < kBlock; ++i) {
      seen_through[i] = own.front().seen_through(i);
      surface_hits[i] = own.front().surface(i);
    }
    for (const SightVotes& coarser : own.subspan(1)) {
      for (std::size_t i = 0; i < kBlock; ++i) seen_through[i] = std::min(seen_through[i], coarser.seen_through(i));
    }
  }
  return comparisons;
}

void add_testimony(const RangeView& view, std::size_t scan, const Vector3& point, const RangeConfig& config,
                   std::vector<Testimony>& testimony) {
  const double range = (point - view.front().origin()).norm();
  for (std::size_t r = 0; r < view.size() && range <= config.range_limit; ++r) {
    const double nearest = view[r].range_towards(point);
    if (std::isnan(nearest)) continue;
    Testimony said{.scan = scan,
                   .finding = "had it hidden behind something",
                   .numbers = {{"point_range", range}, {"return_range", nearest}}};
    if (nearest - range > config.margin) {
      said.supports = Supports::kMoving;
      said.finding = "saw through it";
    } else if (std::abs(nearest - range) < config.margin) {
      said.supports = Supports::kStatic;
      said.finding = "saw a surface there";
    }
    if (view.size() > 1) {
      said.numbers.emplace_back("h_res", config.resolutions[r].horizontal);
      said.numbers.emplace_back("v_res", config.resolutions[r].vertical);
    }
    testimony.push_back(std::move(said));
  }
}

}  // namespace stillmap

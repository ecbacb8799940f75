#pragma once

#include "core/methods/common/chunks.h"
#include "core/methods/method.h"
#include "core/spatial/range_image.h"

namespace stillmap {

constexpr auto kSeenThrough = "seen_through";
constexpr auto kSurfaceHits = "surface_hits";

struct RangeConfig {
  std::vector<Resolution> resolutions;  // the first is the finest
  float margin = 0.5;
  double range_limit = std::numeric_limits<double>::infinity();
  std::size_t min_returns = 1;  // in a pixel
  double look_below = 0;        // degrees
  double voxel = 0;             // if above 0, a point stands for the centre of its voxel of this size
  ReturnLimits limits;
};

/// One viewpoint's images, one for each resolution.
using RangeView = std::vector<RangeImage>;

/// Each thread's canvases, one for each resolution.
class RangeCanvases {
 public:
  RangeCanvases(RangeConfig config, std::size_t threads) : config_(std::move(config)), canvases_(threads) {}

  std::vector<RangeCanvas>& of_thread(std::size_t thread);
  RangeView picture(const Scan& scan, std::size_t thread);

  /// The union of several scans, from one origin.
  RangeView picture(const std::vector<ScanPtr>& scans, const Vector3& origin, ThreadPool& pool);

 private:
  RangeConfig config_;
  std::vector<std::vector<RangeCanvas>> canvases_;
};

/// The most blocks that `count_sightings` takes: few enough to stay in cache from one view to the next.
constexpr std::size_t kSightingBlocks = 8;

Evidence blank_sightings(const Scan& scan);

/// Counts the views that saw through each point (at the resolution with the fewest), and those that saw a surface
/// there (at the finest). Gives the number of comparisons.
std::size_t count_sightings(const Scan& scan, IndexRange blocks, const ReturnLimits& limits,
                            std::span<const RangeView* const> views, const RangeConfig& config, Evidence& evidence);

/// What a view says about a point of the map frame, at each resolution where it has a return in that direction.
void add_testimony(const RangeView& view, std::size_t scan, const Vector3& point, const RangeConfig& config,
                   std::vector<Testimony>& testimony);

/// Every scan judges every point of the map within its range limit.
std::unique_ptr<Gatherer> range_gatherer(RangeConfig config, const Inputs& inputs);

/// The previous `window` scans, drawn together, judge each new scan.
std::unique_ptr<OnlineGatherer> online_range_gatherer(RangeConfig config, std::size_t window, ThreadPool& pool);

}  // namespace stillmap

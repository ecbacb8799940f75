#include "core/methods/fusion/carving.h"

#include <format>

#include "core/base/error.h"

namespace stillmap {

void Carver::aim(const Scan& scan, double overshoot) {
  origin_ = scan.info.origin();
  rays_.clear();
  Bounds region(origin_);
  for (std::size_t i = 0; i < scan.points.size(); ++i) {
    const Vector3 end = scan.map_point(i);
    const double range = (end - origin_).norm();
    if (!(range > config_.min_range && range >= config_.limits.nearest && range <= config_.limits.farthest)) continue;
    rays_.push_back({.end = end, .direction = (end - origin_) / range, .range = range});
    region.extend(origin_ + (rays_.back().direction * std::min(range + overshoot, config_.max_range)));
  }
  if (!grid_.reset(region, config_.voxel_size)) {
    throw InputError(std::format("{} needs too much memory at {} m for {}: raise it, or lower max_range.",
                                 config_.voxel_parameter, config_.voxel_size, scan.info.name));
  }
  if (!config_.thins_rays) return;
  ended_.reset(grid_.size());
  std::erase_if(rays_, [&](const Ray& ray) {
    if (ray.range >= config_.max_range) return false;
    const std::uint32_t end = grid_.address(voxel_of(ray.end, config_.voxel_size));
    const bool is_spare = ended_.test(end);
    ended_.set(end);
    return is_spare;
  });
}

bool Carver::matters(const Ray& ray, const std::optional<Vector3>& point) const {
  const double reach = 3.5 * config_.voxel_size;  // to the far corner of a diagonal neighbour
  return !point || (*point - origin_).cross(ray.direction).squaredNorm() <= reach * reach;
}

}  // namespace stillmap

#include "core/spatial/brick.h"

namespace stillmap {

Scan voxel_centres(std::span<const Brick> bricks, double size) {
  std::size_t count = 0;
  for (const Brick& brick : bricks) count += static_cast<std::size_t>(std::popcount(brick.occupied));
  Scan scan{.points = Points(count)};
  if (count == 0) return scan;

  const Voxel anchor = bricks.front().corner;
  scan.info.pose.translation() = centre_of(anchor, size);
  std::size_t i = 0;
  for (const Brick& brick : bricks) {
    for_each_bit(brick.occupied, [&](std::uint32_t bit) {
      scan.points.set(i++, (brick.voxel(bit).cast<double>() - anchor.cast<double>()) * size);
    });
  }
  return scan;
}

}  // namespace stillmap

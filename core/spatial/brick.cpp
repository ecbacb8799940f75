#include "core/spatial/brick.h"

namespace stillmap {

Scan voxel_centres(std::span<const Brick> bricks, const Vector3& size, const std::optional<Voxel>& from) {
  std::size_t count = 0;
  for (const Brick& brick : bricks) count += static_cast<std::size_t>(std::popcount(brick.occupied));
  Scan scan{.points = Points(count)};
  if (count == 0) return scan;

  const Voxel anchor = from.value_or(bricks.front().corner);
  scan.info.pose.translation() = (anchor.cast<double>().array() + 0.5) * size.array();
  std::size_t i = 0;
  for (const Brick& brick : bricks) {
    for_each_bit(brick.occupied, [&](std::uint32_t bit) {
      scan.points.set(i++, (brick.voxel(bit).cast<double>() - anchor.cast<double>()).cwiseProduct(size));
    });
  }
  return scan;
}

}  // namespace stillmap

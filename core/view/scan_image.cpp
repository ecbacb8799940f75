#include "core/view/scan_image.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/base/error.h"

namespace stillmap {
namespace {

constexpr std::size_t kMaxImageSide = 4096;

struct Sighting {
  float azimuth = 0, elevation = 0, range = 0;  // degrees, degrees and metres
  std::uint32_t point = 0;
};

Sighting sight(const Vector3& from_sensor, std::size_t point) {
  constexpr auto kDegrees = static_cast<float>(kDegreesPerRadian);
  const Eigen::Vector3f offset = from_sensor.cast<float>();
  return {.azimuth = kDegrees * std::atan2(offset.y(), offset.x()),
          .elevation = kDegrees * std::atan2(offset.z(), offset.head<2>().norm()),
          .range = offset.norm(),
          .point = static_cast<std::uint32_t>(point)};
}

/// The greatest and the least angle, but for a few strays.
std::array<double, 2> field_of_view(const std::vector<Sighting>& sightings, float Sighting::* angle) {
  std::vector<float> angles(sightings.size());
  std::ranges::transform(sightings, angles.begin(), angle);
  const auto ranked = [&](std::size_t rank) {
    std::ranges::nth_element(angles, angles.begin() + static_cast<std::ptrdiff_t>(rank));
    return static_cast<double>(angles[rank]);
  };
  const std::size_t strays = angles.size() / 2000;
  return {ranked(angles.size() - 1 - strays) + 0.1, ranked(strays) - 0.1};
}

/// Column and row.
std::optional<std::array<double, 2>> place_in(const ScanImage& image, const ScanImageQuery& query, Sighting sighting) {
  const double across = (sighting.azimuth - image.azimuths[0]) / (image.azimuths[1] - image.azimuths[0]);
  const double down = (sighting.elevation - image.elevations[0]) / (image.elevations[1] - image.elevations[0]);
  if (!(across >= 0 && across < 1 && down >= 0 && down < 1)) return std::nullopt;
  return std::array{across * static_cast<double>(query.width), down * static_cast<double>(query.height)};
}

/// Along one row or column, fills each run of up to `longest` empty pixels from the nearer of the two at its ends.
void bridge_gaps(ScanImage& image, std::size_t first, std::size_t stride, std::size_t count, std::size_t longest) {
  std::optional<std::size_t> before;
  for (std::size_t after = 0; after < count; ++after) {
    if (image.indices[first + (after * stride)] == kNoPoint) continue;
    if (before && after - *before <= longest + 1) {
      for (std::size_t i = *before + 1; i < after; ++i) {
        const std::size_t from = first + ((i - *before <= after - i ? *before : after) * stride);
        image.indices[first + (i * stride)] = image.indices[from];
        image.ranges[first + (i * stride)] = image.ranges[from];
      }
    }
    before = after;
  }
}

}  // namespace

ScanImage draw_scan(const Scan& scan, std::size_t first_point, const ScanImageQuery& query) {
  const std::size_t width = query.width, height = query.height;
  if (std::min(width, height) == 0 || std::max(width, height) > kMaxImageSide)
    throw UsageError("An image is from 1 to 4096 pixels wide and high.");
  ScanImage image{.ranges = Buffer<float>(width * height, std::numeric_limits<float>::quiet_NaN()),
                  .indices = Buffer<std::uint32_t>(width * height, kNoPoint)};

  const Pose to_sensor = scan.info.sensor_pose.inverse();
  std::vector<Sighting> sightings;
  sightings.reserve(scan.info.finite_count);
  for (std::size_t i = 0; i < scan.points.size(); ++i) {
    const Sighting sighting = sight(apply(to_sensor, scan.points[i]), first_point + i);
    if (std::isnormal(sighting.range)) sightings.push_back(sighting);
  }
  if (sightings.empty()) return image;
  image.azimuths = field_of_view(sightings, &Sighting::azimuth);
  image.elevations = field_of_view(sightings, &Sighting::elevation);
  if (query.mark)
    image.mark = place_in(image, query, sight(apply(to_sensor * scan.info.pose.inverse(), *query.mark), 0));

  for (const Sighting& sighting : sightings) {
    const auto place = place_in(image, query, sighting);
    if (!place) continue;
    const std::size_t pixel = (static_cast<std::size_t>((*place)[1]) * width) + static_cast<std::size_t>((*place)[0]);
    if (image.ranges[pixel] <= sighting.range) continue;
    image.ranges[pixel] = sighting.range;
    image.indices[pixel] = sighting.point;
  }
  for (std::size_t row = 0; row < height; ++row) bridge_gaps(image, row * width, 1, width, 1 + (width / 128));
  for (std::size_t first = 0; first < width; ++first) bridge_gaps(image, first, width, height, 1 + (height / 6));
  return image;
}

}  // namespace stillmap

#include "tests/support/random_scans.h"

#include <hwy/targets.h>

#include <numbers>

namespace stillmap {

Scan scan_of(const std::vector<Vector3>& points, const Vector3& origin) {
  Scan scan{.points = Points(points.size())};
  scan.info.pose.translation() = origin;
  for (std::size_t i = 0; i < points.size(); ++i) scan.points.set(i, points[i] - origin);
  measure_points(scan);
  return scan;
}

std::vector<Scan> random_scans(std::uint32_t seed) {
  sim::Random random(seed);
  const Vector3 place = seed % 2 == 0 ? Vector3::Zero() : Vector3(457'000.3, 5'429'000.7, 160.1);
  std::vector<Scan> scans(3 + (seed % 3));
  for (Scan& scan : scans) {
    const Vector3 axis(random.between(-0.1, 0.1), random.between(-0.1, 0.1), 1);
    scan.info.pose = Eigen::Translation3d(place + Vector3(random.between(-2, 2), random.between(-2, 2), 1.5)) *
                     Eigen::AngleAxisd(random.between(-3, 3), axis.normalized());
    const Vector3 block(random.between(-6, 6), random.between(-6, 6), 0);
    scan.points = Points(static_cast<std::size_t>(random.between(600, 1100)));
    for (std::size_t i = 0; i < scan.points.size(); ++i) {
      const double u = random.between(-9, 9), v = random.between(-9, 9);
      const std::array surfaces{Vector3(u, v, random.between(0, 0.1) + (0.02 * u)), Vector3(9, u, (v + 9) / 4),
                                Vector3(block + Vector3(u / 9, v / 9, random.between(0.3, 1.8)))};
      scan.points.set(i, scan.info.pose.inverse() * (place + surfaces.at(i % 5 < 3 ? 0 : (i % 5) - 2)));
    }
    measure_points(scan);
  }
  return scans;
}

/// Level scans from the origin whose points lie exactly on the edges of pixels, bins and voxels.
static std::vector<Scan> aligned_scans() {
  std::vector<Scan> scans;
  for (const double range : {4.0, 6.0, 6.2}) {
    std::vector<Vector3> points{{0, 0, range}, {0, 0, -range}, {-range, 0, 0}};
    for (int azimuth = -180; azimuth < 180; azimuth += 10) {
      for (int elevation = -20; elevation <= 20; elevation += 5) {
        const double flat = range * std::cos(elevation * kDegree);
        points.emplace_back(flat * std::cos(azimuth * kDegree), flat * std::sin(azimuth * kDegree),
                            range * std::sin(elevation * kDegree));
      }
    }
    scans.push_back(scan_of(points));
  }
  return scans;
}

void for_sample_scans(const std::function<void(const std::vector<Scan>&)>& check) {
  constexpr std::uint32_t kSeedsPerTarget = 4;
  std::uint32_t seed = 0;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    SCOPED_TRACE(hwy::TargetName(target));
    check(aligned_scans());
    for (const std::uint32_t end = seed + kSeedsPerTarget; seed < end; ++seed) {
      SCOPED_TRACE(seed);
      check(random_scans(seed));
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

std::vector<Vector3> map_points(const Scan& scan) {
  std::vector<Vector3> points(scan.points.size());
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = scan.map_point(i);
  return points;
}

std::vector<Vector3> map_points(const std::vector<Scan>& scans) {
  std::vector<Vector3> points;
  for (const Scan& scan : scans) std::ranges::copy(map_points(scan), std::back_inserter(points));
  return points;
}

}  // namespace stillmap

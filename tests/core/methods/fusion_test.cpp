#include "tests/core/methods/plain.h"

namespace stillmap {
namespace {

using Voxels = std::set<plain::Cell>;

constexpr double kMinRange = 1, kMaxRange = 10.3, kVoxel = 0.9, kStep = 0.37, kInflation = 0.2;

struct Ray {
  Vector3 origin, end;

  [[nodiscard]] double range() const { return (end - origin).norm(); }
  [[nodiscard]] Vector3 at(double t) const { return origin + ((end - origin) / range() * t); }
};

std::vector<Ray> rays_of(const Scan& scan, double max_range) {
  std::vector<Ray> rays;
  for (const Vector3& point : map_points(scan)) rays.push_back({scan.info.origin(), point});
  std::erase_if(rays, [&](const Ray& ray) { return ray.range() <= kMinRange || ray.range() >= max_range; });
  return rays;
}

class Ground {
 public:
  explicit Ground(const std::vector<Vector3>& map) {
    for (const Vector3& p : map) bounds_.extend(p);
    for (const Vector3& p : map) {
      double& lowest = lowest_.try_emplace(cell(p), INFINITY).first->second;
      lowest = std::min(lowest, p.z());
    }
  }

  [[nodiscard]] double under(const Vector3& p) const {
    return lowest_.contains(cell(p)) ? lowest_.at(cell(p)) : INFINITY;
  }

 private:
  [[nodiscard]] plain::Cell cell(const Vector3& p) const {
    const Vector3 inside = p.cwiseMax(bounds_.min()).cwiseMin(bounds_.max());
    return plain::voxel({inside.x(), inside.y(), 0}, 0.5);
  }

  Bounds bounds_;
  std::map<plain::Cell, double> lowest_;
};

std::pair<Voxels, Voxels> hit_and_free(const Scan& scan, const Ground& ground) {
  Voxels hit, free;
  for (const Ray& ray : rays_of(scan, INFINITY)) {
    hit.insert(plain::voxel(ray.end, kVoxel));
    for (int k = 0; kMinRange + (k * kStep) < std::min(ray.range(), kMaxRange) - 0.6; ++k) {
      const Vector3 sample = ray.at(kMinRange + (k * kStep));
      if (sample.z() > ground.under(sample) + 0.25) free.insert(plain::voxel(sample, kVoxel));
    }
  }
  for (const auto& voxel : hit) free.erase(voxel);
  return {hit, free};
}

Voxels voids_of(const Scan& scan) {
  const auto rays = rays_of(scan, kMaxRange);
  Voxels hit, miss;
  for (const Ray& ray : rays) {
    hit.insert(plain::voxel(ray.end, kVoxel));
    if (ray.range() - kStep > kMinRange) hit.insert(plain::voxel(ray.at(ray.range() - kStep), kVoxel));
  }
  Voxels seen = hit;
  const auto t = [](int k) { return kMinRange + ((k + 1) * kStep); };
  for (const Ray& ray : rays) {
    int stop = static_cast<int>(std::ceil((ray.range() - kInflation - t(0)) / kStep));
    for (int k = 0; k < stop; ++k) {
      const auto voxel = plain::voxel(ray.at(t(k)), kVoxel);
      if (hit.contains(voxel))
        stop = k;
      else
        miss.insert(voxel);
    }
    for (const int k : {stop, stop + 1}) {
      if (k >= 0 && t(k) < kMaxRange) seen.insert(plain::voxel(ray.at(t(k)), kVoxel));
    }
  }
  seen.insert(miss.begin(), miss.end());
  std::erase_if(miss, [&](const plain::Cell& v) {
    return !std::ranges::all_of(std::views::iota(0, 27), [&](int n) {
      const std::array offset{(n % 3) - 1, (n / 3 % 3) - 1, (n / 9) - 1};
      return seen.contains({v[0] + offset[0], v[1] + offset[1], v[2] + offset[2]});
    });
  });
  return miss;
}

/// Adds a dome of returns, so that the scans see whole neighbourhoods of empty voxels.
std::vector<Scan> under_a_dome(std::vector<Scan> scans) {
  sim::Random random(scans.size());
  for (Scan& scan : scans) {
    auto points = map_points(scan);
    for (int i = 0; i < 1500; ++i) {
      const Vector3 direction(random.between(-1, 1), random.between(-1, 1), random.between(-0.3, 0.6));
      points.emplace_back(scan.info.origin() + (direction.normalized() * random.between(9, 11)));
    }
    scan = scan_of(points, scan.info.origin() + Vector3::Constant(0.013));
  }
  return scans;
}

TEST(Fusion, CarvingMatchesThePlainDefinition) {
  int all_free = 0, all_void = 0;
  for_sample_scans([&](const std::vector<Scan>& sample) {
    const auto scans = under_a_dome(sample);
    const auto map = map_points(scans);
    const Ground ground(map);
    std::vector<int> free_votes(map.size()), observations(map.size()), void_votes(map.size());
    for (const Scan& scan : scans) {
      const auto [hit, free] = hit_and_free(scan, ground);
      const Voxels voids = voids_of(scan);
      for (std::size_t i = 0; i < map.size(); ++i) {
        const auto voxel = plain::voxel(map[i], kVoxel);
        free_votes[i] += static_cast<int>(free.count(voxel));
        observations[i] += static_cast<int>(free.count(voxel) + hit.count(voxel));
        void_votes[i] += static_cast<int>(voids.count(voxel));
      }
    }
    all_free += plain::total(free_votes);
    all_void += plain::total(void_votes);
    Channels actual = gather_channels(scans, {.method = "fusion",
                                              .presets = {"reference"},
                                              .values = {{"max_range", "10.3"},
                                                         {"free_voxel", "0.9"},
                                                         {"free_step", "0.37"},
                                                         {"void_voxel", "0.9"},
                                                         {"void_step", "0.37"}}});
    EXPECT_EQ(actual["free_votes"], free_votes);
    EXPECT_EQ(actual["free_observations"], observations);
    EXPECT_EQ(actual["void_votes"], void_votes);
  });
  EXPECT_GT(all_free, 1000);
  EXPECT_GT(all_void, 100);
}

TEST(Fusion, AVoxelTooSmallForMemoryIsRefusedByName) {
  try {
    run_method({scan_of({{50, 0, 0}, {-50, 0, 20}, {0, 50, 0}})},
               {.method = "fusion", .presets = {"reference"}, .values = {{"void_voxel", "0.02"}}});
    FAIL();
  } catch (const InputError& error) {
    EXPECT_TRUE(std::string(error.what()).starts_with("void_voxel needs too much memory")) << error.what();
  }
}

}  // namespace
}  // namespace stillmap

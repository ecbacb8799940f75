#pragma once

#include "core/methods/common/voxel_counts.h"
#include "core/spatial/ray_grid.h"

namespace stillmap {

constexpr auto kFreeVotes = "free_votes";
constexpr auto kFreeObservations = "free_observations";
constexpr auto kVoidVotes = "void_votes";
constexpr auto kFreeFinding = "found its voxel free";
constexpr auto kVoidFinding = "found its voxel void, with all round it seen";

/// What the two ray-casting channels share.
struct CarvingConfig {
  std::string voxel_parameter;  // to name in a refusal
  double voxel_size = 0.3;
  double step = 0.3;
  double min_range = 1;
  double max_range = 60;
  bool thins_rays = false;  // to one for each voxel that they end in
  ReturnLimits limits;
};

/// What is learned of the whole map before any ray is cast.
struct MapSurvey {
  VoxelBox voxels;
  GroundGrid ground;
};

struct Ray {
  Vector3 end;  // map frame
  Vector3 direction;
  double range = 0;
};

/// Casts one scan's rays after another. Each thread has its own.
class Carver {
 public:
  explicit Carver(CarvingConfig config) : config_(std::move(config)) {}
  virtual ~Carver() = default;

  [[nodiscard]] const CarvingConfig& config() const { return config_; }
  [[nodiscard]] virtual bool needs_ground() const { return false; }
  [[nodiscard]] virtual std::vector<std::string> channels() const = 0;

  /// Adds the scan's votes on the voxels of `counts`. Given `only_near`, they need be right only at that point.
  virtual void carve(const Scan& scan, const MapSurvey& map, const std::optional<Vector3>& only_near,
                     VoxelCounts& counts) = 0;

  /// Puts one scan's counts for one voxel, in the order of `channels`, into words.
  [[nodiscard]] virtual std::optional<Testimony> interpret(std::span<const Count> counts) const = 0;

 protected:
  /// Fills `rays_` with the believed returns beyond min_range, and fits `grid_` to them, up to `overshoot` past each.
  void aim(const Scan& scan, double overshoot);

  /// Whether a ray passes near enough to change the verdict at a point.
  [[nodiscard]] bool matters(const Ray& ray, const std::optional<Vector3>& point) const;

  /// The addresses of `count` samples along a ray, a step apart, from `distance`.
  std::span<const std::uint32_t> sample(const Ray& ray, double distance, std::size_t count) {
    return grid_.addresses(
        {.first = origin_ + (ray.direction * distance), .step = ray.direction * config_.step, .count = count});
  }

  /// How many of the distances `first`, `first` + step, ... are below `limit`.
  [[nodiscard]] std::size_t samples_below(double first, double limit) const {
    return static_cast<std::size_t>(std::max(0.0, std::ceil((limit - first) / config_.step)));
  }

  /// Calls `visit(slot, address)` for those of a brick's voxels that a sample can lie in.
  template <class Visit>
  void for_each_reachable(const Brick& brick, std::uint32_t number, const Visit& visit) const {
    const VoxelBox interior = grid_.interior();
    for_each_bit(brick.occupied, [&](std::uint32_t bit) {
      if (const Voxel voxel = brick.voxel(bit); interior.contains(voxel))
        visit((std::size_t{number} * Brick::kVoxels) + bit, grid_.address(voxel));
    });
  }

  CarvingConfig config_;
  Vector3 origin_;
  std::vector<Ray> rays_;
  RayGrid grid_;
  BitVolume ended_;
};

using CarverFactory = std::function<std::unique_ptr<Carver>()>;

/// A voxel is free if a ray passes through it clear of the ground, and none of the scan's returns lies in it.
CarverFactory free_space_carver(CarvingConfig config, double carve_margin, double ground_margin);

/// A voxel is void if a ray passes through it and the scan also saw all 26 of its neighbours.
CarverFactory void_carver(CarvingConfig config, double hit_inflation);

std::unique_ptr<Gatherer> carving_gatherer(const CarverFactory& make_carver, const Inputs& inputs);

}  // namespace stillmap

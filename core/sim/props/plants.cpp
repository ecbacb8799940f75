#include <cmath>

#include "core/sim/props/materials.h"
#include "core/sim/props/props.h"

namespace stillmap::sim {
namespace {

/// A bough swings at its own rate on each axis, and a little less in height.
Vector3 swing(Random random, double time) {
  const auto wave = [&] {
    const double rate = random.between(2, 4.5);
    return std::sin(rate * time + random.between(0, 2 * kPi));
  };
  return {wave(), wave(), 0.75 * wave()};
}

}  // namespace

void add_tree(const Modeller& place, Random random, const Foliage& foliage) {
  constexpr int kBoughs = 9;
  constexpr double kGoldenAngle = 2.39996;
  const double spread = random.between(1.5, 2.7);
  const Material leaves{.reflectivity = random.between(0.35, 0.55),
                        .density = foliage.thickness * random.between(0.9, 1.8)};
  const Vector3 fork{random.between(-0.1, 0.3), random.between(-0.2, 0.2), random.between(2.6, 3.2)};
  const double first_bearing = random.between(0, 2 * kPi);

  place.rod({0, 0, -0.2}, fork, 0.08 * spread, kWood);
  for (int bough = 0; bough < kBoughs; ++bough) {
    const double rise = bough / (kBoughs - 1.0), bearing = first_bearing + bough * kGoldenAngle;
    const double out = spread * std::sqrt(1 - rise * rise) * random.between(0.65, 1);
    Vector3 tip = fork + Vector3(out * std::cos(bearing), out * std::sin(bearing), 1.5 + rise * spread * 1.15);
    if (foliage.sway > 0) tip += foliage.sway * swing(random.branch(bough), foliage.time);
    place.rod(fork, tip, 0.025 * spread, kWood);
    place.ball(tip, Vector3(1, 1, 0.75) * spread * random.between(0.45, 0.65), leaves);
  }
}

void add_bush(const Modeller& place, Random random) {
  const Vector3 radii{random.between(0.9, 1.8), random.between(0.8, 1.3), random.between(0.7, 1.2)};
  place.ball({0, 0, radii.z() / 2}, radii, {.reflectivity = 0.45, .density = 4});
}

void add_hedge(const Modeller& place, double length) {
  place.block({-0.5, -length / 2, 0}, {0.5, length / 2, 1.2}, {.reflectivity = 0.45, .density = 6}, 0.2);
}

}  // namespace stillmap::sim

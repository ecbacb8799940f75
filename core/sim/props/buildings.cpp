#include <cmath>

#include "core/sim/props/materials.h"
#include "core/sim/props/props.h"

namespace stillmap::sim {
namespace {

constexpr double kFooting = -1.5;  // walls reach below the origin, as the ground slopes
constexpr double kReveal = 0.3;    // how far the windows lie behind the wall's face

int bays_in(double length) { return std::max(2, static_cast<int>(length / 2.9)); }

/// Where the wall between two windows starts and ends, along a front of this length.
std::pair<double, double> pier(int index, double length, double thickness) {
  const double begin = (length - thickness) * index / bays_in(length);
  return {begin, begin + thickness};
}

}  // namespace

// A glass core inside a lattice of piers and floor bands, which leaves recessed windows on all four sides.
void add_building(const Modeller& place, Random random, double width, double depth) {
  const Material wall{random.between(0.25, 0.65)};
  const int storeys = static_cast<int>(random.between(2, 4.6));
  const double storey = random.between(2.9, 3.4), eaves = storeys * storey + 0.5;
  const double thickness = random.between(0.9, 1.6), half = width / 2;
  const bool shop = random.chance(0.45), balconies = random.chance(0.5);
  const auto band = [&](double bottom, double top, double proud) {
    place.block({-depth - proud, -half - proud, bottom}, {proud, half + proud, top}, wall);
  };

  place.block({kReveal - depth, kReveal - half, 0}, {-kReveal, half - kReveal, eaves}, {0.12, 0.8});
  band(kFooting, shop ? 0.45 : 1, 0.05);
  for (int floor = 1; floor < storeys; ++floor) band(floor * storey - 0.45, floor * storey + 0.9, 0.02);
  band(eaves - 0.95, eaves, 0.02);
  band(eaves - 0.2, eaves, 0.35);
  if (random.chance(0.6)) place.block({-depth, -half, eaves}, {0, half, eaves + depth * 0.36}, {0.25}, 1);

  for (const double x : {-depth, -thickness}) {
    for (const double y : {-half, half - thickness})
      place.block({x, y, 0}, {x + thickness, y + thickness, eaves}, wall);
  }
  for (int index = 1; index < bays_in(depth); ++index) {
    const auto [begin, end] = pier(index, depth, thickness);
    place.block({-end, -half, 0}, {-begin, half, eaves}, wall);
  }
  for (int index = 1; index < bays_in(width); ++index) {
    const auto [begin, end] = pier(index, width, thickness);
    place.block({-depth, begin - half, shop && index % 2 == 1 ? storey : 0}, {0, end - half, eaves}, wall);
    for (int floor = 1; balconies && index % 2 == 1 && floor < storeys; ++floor) {
      place.block({0, begin - half - 1.3, floor * storey}, {1, end - half + 1.3, floor * storey + 1}, kMetal);
    }
  }
  if (shop) place.block({-1.5, 0.8 - half, 2.5}, {1.5, half - 0.8, 3.05}, {0.55}, 1);  // an awning
}

}  // namespace stillmap::sim

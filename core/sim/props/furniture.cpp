#include "core/sim/props/materials.h"
#include "core/sim/props/props.h"

namespace stillmap::sim {
namespace {

void add_post(const Modeller& place, double height, double radius) {
  place.rod({0, 0, -0.2}, {0, 0, height}, radius, kMetal);
}

}  // namespace

void add_street_lamp(const Modeller& place) {
  add_post(place, 6.8, 0.08);
  place.rod({0, 0, 6.8}, {1.9, 0, 7.3}, 0.05, kMetal);
  place.ball({2.2, 0, 7.3}, {0.45, 0.18, 0.11}, kMetal);
}

void add_traffic_light(const Modeller& place) {
  add_post(place, 5.6, 0.09);
  place.rod({0, 0, 5.5}, {5.5, 0, 5.7}, 0.06, kMetal);
  place.block({5.1, -0.15, 4.7}, {5.45, 0.15, 5.7}, {0.15});
  place.block({0.1, -0.15, 2.3}, {0.42, 0.15, 3.2}, {0.15});
}

void add_sign(const Modeller& place, Random random) {
  add_post(place, 2.9, 0.035);
  if (random.chance(0.5)) {
    place.rod({0, -0.045, 2.6}, {0, 0.045, 2.6}, 0.32, kReflector);
  } else {
    place.block({-0.3, -0.045, 2.1}, {0.3, 0.045, 2.9}, kReflector);
  }
}

void add_guard_rail(const Modeller& place, double length) {
  constexpr double kSpan = 4;
  place.block({-length / 2, -0.04, 0.55}, {length / 2, 0.04, 0.87}, kMetal);
  for (int post = 0; post * kSpan <= length; ++post) {
    const double x = post * kSpan - length / 2;
    place.block({x - 0.05, -0.16, -0.1}, {x + 0.05, -0.04, 0.85}, kMetal);
  }
}

void add_bench(const Modeller& place) {
  place.block({-0.22, -0.9, 0.4}, {0.22, 0.9, 0.46}, kWood);
  place.block({-0.27, -0.9, 0.55}, {-0.22, 0.9, 0.9}, kWood);
  for (const double y : {-0.75, 0.7}) place.block({-0.25, y, -0.1}, {0.2, y + 0.05, 0.55}, kMetal);
}

void add_bin(const Modeller& place) { add_post(place, 0.95, 0.25); }

}  // namespace stillmap::sim

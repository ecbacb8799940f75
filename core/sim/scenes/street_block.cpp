#include "core/sim/props/materials.h"
#include "core/sim/props/props.h"
#include "core/sim/scenes/street.h"

namespace stillmap::sim::street_plan {
namespace {

constexpr double kPaint = 0.003;  // thickness

/// One side of the street, between two side streets.
struct Side {
  const Road& road;
  double hand;  // 1 on the left, -1 on the right
  double begin, end;

  /// On the pavement, facing the road.
  [[nodiscard]] Modeller at(double x, double from_centre) const {
    return road.level(x, hand * from_centre, kKerbHeight, -hand * kPi / 2);
  }
};

void add_garden(const Side& side, Random& random, double middle, double width) {
  add_hedge(side.at(middle, kFrontage + 0.5), width - 1);
  for (int tree = 0; tree < 3; ++tree) {
    const double x = middle + random.between(-0.35, 0.35) * width;
    add_tree(side.at(x, kFrontage + 3.5 + 4 * tree), random.branch(tree));
  }
  add_building(side.at(middle, kFrontage + 16), random.branch(-1), width, 9);
}

void add_frontage(const Side& side, Random random) {
  const double last = side.end - 3;
  const int garden = static_cast<int>(random.between(1, 4));
  double x = side.begin + 3;
  for (int lot = 0; last - x > 1; ++lot) {
    double width = random.between(10, 17);
    if (last - x - width < 8) width = last - x;
    if (lot == garden) {
      add_garden(side, random, x + width / 2, width);
    } else {
      const double setback = random.between(0, 1.2);
      add_building(side.at(x + width / 2, kFrontage + setback), random.branch(lot), width, 11);
    }
    x += width + (random.chance(0.25) ? 2.5 : 0);
  }
}

void add_kerbside(const Side& side, Random random) {
  add_traffic_light(side.at(side.hand > 0 ? side.begin + 1.5 : side.end - 1.5, kKerb + 0.5));
  double x = side.begin + 7;
  for (int slot = 0; x < side.end - 5; ++slot) {
    const Modeller place = side.at(x, kKerb + 0.7);
    if (slot % 4 == 1) {
      add_street_lamp(place);
    } else if (slot % 2 == 0 && random.chance(0.75)) {
      add_tree(place, random.branch(slot));
    } else if (random.chance(0.5)) {
      add_sign(place, random.branch(slot));
    } else {
      (random.chance(0.5) ? add_bench : add_bin)(place);
    }
    x += random.between(4.5, 6.5);
  }
}

void add_parked_cars(const Side& side, Random random) {
  constexpr double kBay = 6.2;
  for (int bay = 1; (bay + 2) * kBay < side.end - side.begin; ++bay) {
    if (random.chance(0.45)) continue;
    const double x = side.begin + (bay + 0.5) * kBay + random.between(-0.2, 0.2);
    const double y = side.hand * (kParking + random.between(-0.1, 0.1));
    const double yaw = (side.hand > 0 ? kPi : 0) + random.between(-0.03, 0.03);
    const auto add_vehicle = random.chance(0.12) ? add_van : add_car;
    add_vehicle(side.road.on_slope(x, y, yaw), random.branch(bay), Truth::kStatic);
  }
}

/// The houses and trees along the side streets at both ends.
void add_side_streets(const Side& side, Random random) {
  for (const auto& [kerb, inwards] : {std::pair(side.begin, 1.0), std::pair(side.end, -1.0)}) {
    for (int lot = 0; lot < 3; ++lot) {
      const double y = side.hand * (kFrontage + 21 + 15 * lot), yaw = inwards > 0 ? kPi : 0;
      const double setback = random.between(3, 5);
      add_building(side.road.level(kerb + inwards * setback, y, kKerbHeight, yaw), random.branch(0), 13.5, 9);
      if (random.chance(0.5)) add_tree(side.road.level(kerb + inwards * 0.6, y - 6, kKerbHeight), random.branch(1));
    }
  }
}

void add_markings(const Road& road, double begin, double end) {
  for (int dash = 1; begin + dash * 7 + 7 < end; ++dash) {
    road.pave(begin + dash * 7, begin + dash * 7 + 3, -0.07, 0.07, kPaint, kRoadPaint);
  }
  for (const double y : {-3.3, 3.18}) road.pave(begin + 5, end, y, y + 0.12, kPaint, kRoadPaint);
  for (int stripe = -6; stripe <= 6; ++stripe) {
    road.pave(begin + 0.5, begin + 3.5, stripe - 0.25, stripe + 0.25, kPaint, kRoadPaint);
  }
}

}  // namespace

void add_block(const Road& road, const Random& random, double crossroads, double reach) {
  const double begin = crossroads + kSideKerb, end = crossroads + kBlockLength - kSideKerb;
  road.pave(crossroads - kSideKerb, begin, -reach, reach, 0, kAsphalt);
  road.pave(begin, end, -kKerb - 0.1, kKerb + 0.1, 0, kAsphalt);
  add_markings(road, begin, end);
  for (const int hand : {-1, 1}) {
    const Side side{road, static_cast<double>(hand), begin, end};
    road.pave(begin, end, hand * kKerb, hand * reach, kKerbHeight, kPaving);
    int part = 0;
    for (const auto add : {add_frontage, add_kerbside, add_parked_cars, add_side_streets}) {
      add(side, random.branch(hand).branch(part++));
    }
  }
}

}  // namespace stillmap::sim::street_plan

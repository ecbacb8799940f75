#include "core/sim/scenes/side_road.h"

#include "core/sim/props/materials.h"
#include "core/sim/scenes/traffic.h"

namespace stillmap::sim::side_road {
namespace {

constexpr double kSideRoadExtent = 70;

enum class SideRoadStream : std::uint8_t { kFarSide, kParked, kCars, kCyclists, kPeople };

void add_garage(const Modeller& place, Random random) {
  const double height = random.between(2.3, 3);
  place.block({-6, -2.6, 0}, {0, 2.6, height}, {random.between(0.3, 0.6)});
  place.block({-6.2, -2.8, height}, {0.4, 2.8, height + 0.12}, {0.35});
}

void add_far_side(const Site& pavement, Random random, const Foliage& foliage) {
  for (int lot = -2; lot < 5; ++lot) {
    const double x = 8.0 * lot + random.between(-0.8, 0.8);
    const auto facing_road = [&](double along, double y) { return pavement.at(x + along, y, -kPi / 2); };
    const double garage_setback = random.between(10, 12);
    add_garage(facing_road(0, garage_setback), random.branch(0));
    if (lot % 2 == 0) {
      add_tree(facing_road(4, kKerb + 3.3), random.branch(1), foliage);
      add_sign(facing_road(1, kKerb + 0.4), random.branch(2));
    } else {
      add_street_lamp(facing_road(3, kKerb + 0.4));
      add_bin(facing_road(-2, kKerb + 0.5));
    }
  }
}

}  // namespace

Site add_scenery(Snapshot& snapshot, const Moment& moment, const Foliage& foliage) {
  const Site site(snapshot, moment.layout, kKerb);
  site.add_masts(moment.mounts);
  for (const double hand : {-1, 1}) {
    site.pave(-kSideRoadExtent, kSideRoadExtent, 0, hand * kKerb, 0, kAsphalt);
    site.pave(-kSideRoadExtent, kSideRoadExtent, hand * kKerb, hand * kSideRoadExtent, Site::kKerbHeight, kPaving);
    site.paint_line(-kSideRoadExtent, kSideRoadExtent, hand * (kParking - 1.1));
  }
  add_far_side(site.raised(Site::kKerbHeight), moment.layout.branch(SideRoadStream::kFarSide), foliage);
  Random random = moment.layout.branch(SideRoadStream::kParked);
  for (int bay = -1; bay < 3; ++bay) {
    const Modeller place = site.at(10.0 * bay + random.between(0, 4), kParking, kPi);
    add_car(place, random.branch(bay), Truth::kStatic);
  }
  return site;
}

void add_road_users(const Site& site, const Moment& moment, double sparseness) {
  for (const int half : {0, 1}) {
    const Site side = site.turned(half * kPi);
    const auto add = [&](const Site& ground, SideRoadStream stream, double y, const Flow& flow) {
      add_traffic(ground, moment.layout.branch(stream).branch(half), moment.time, {0, y, 50}, flow);
    };
    add(side, SideRoadStream::kCars, -kLane, {Users::kCars, 8.3 + half, 27 * sparseness});
    add(side, SideRoadStream::kCyclists, -3.3, {Users::kCyclists, 4.4, 43 * sparseness});
    add(side.raised(Site::kKerbHeight), SideRoadStream::kPeople, -kKerb - 1.5, {Users::kPeople, 1.35, 12});
  }
}

}  // namespace stillmap::sim::side_road

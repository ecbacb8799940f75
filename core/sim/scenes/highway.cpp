#include "core/sim/props/materials.h"
#include "core/sim/props/props.h"
#include "core/sim/scenes/traffic.h"

// Two carriageways, each built on the side of -y and then turned into place.
namespace stillmap::sim {
namespace {

constexpr double kMedian = 1.3, kLaneWidth = 3.6;
constexpr double kShoulderEdge = 15;  // of the hard shoulder
constexpr double kExtent = 130;
constexpr std::array<Flow, 3> kLanes{{{Users::kCars, 34.3, 52}, {Users::kCars, 28.9, 37}, {Users::kFreight, 23.3, 59}}};

void add_verge(const Site& side, Random random) {
  constexpr double kDitch = -0.12;
  side.pave(-kExtent, kExtent, -kExtent, -kShoulderEdge, kDitch, kGrass);
  const Site verge = side.raised(kDitch);
  add_guard_rail(verge.at(0, -kShoulderEdge - 0.3), 180);
  for (int slot = -11; slot <= 11; ++slot) {
    const double x = 8.0 * slot + random.between(-2.5, 2.5), back = random.between(0, 9);
    const Vector3 mound{random.between(5, 9), random.between(3, 5), random.between(0.4, 1.4)};
    verge.at(x, -kShoulderEdge - 12 - back).ball(Vector3::Zero(), mound, kGrass);
    if (random.chance(0.8)) add_tree(verge.at(x, -kShoulderEdge - 7 - back), random.branch(slot));
    if (random.chance(0.35)) add_bush(verge.at(x + 3, -kShoulderEdge - 4.5), random.branch(slot));
    if (slot % 5 == 2) add_street_lamp(verge.at(x, -kShoulderEdge - 1, kPi / 2));
    if (slot % 7 == 1) add_sign(verge.at(x, -kShoulderEdge - 1.3, kPi / 2), random.branch(slot));
  }
}

void add_sign_gantry(const Modeller& place) {
  for (const double y : {0.0, -kShoulderEdge - 1}) place.block({-0.2, y - 0.2, -0.3}, {0.2, y + 0.2, 7.2}, kMetal);
  for (const double z : {6.2, 7.1}) place.rod({0, 0, z}, {0, -kShoulderEdge - 1, z}, 0.12, kMetal);
  for (const double y : {-7.0, -12.5}) place.block({-0.25, y, 5.6}, {-0.15, y + 4.5, 8.1}, kReflector);
}

void build_highway(Snapshot& snapshot, const Moment& moment) {
  const Site site(snapshot, moment.layout, kShoulderEdge);
  site.add_masts(moment.mounts);
  site.at(0, 0, kPi / 2).block({-0.35, -kExtent, -0.1}, {0.35, kExtent, 0.85}, kConcrete, 0.65);
  for (const int half : {0, 1}) {
    const Site side = site.turned(half * kPi);
    const Random random = moment.layout.branch(half);
    side.pave(-kExtent, kExtent, -kShoulderEdge, 0, 0, kAsphalt);
    side.paint_line(-kExtent, kExtent, -kMedian);
    add_verge(side, random.branch(-1));
    add_sign_gantry(side.at(32, 0));
    double y = -kMedian;
    for (std::size_t lane = 0; lane < kLanes.size(); ++lane) {
      add_traffic(side, random.branch(lane), moment.time, {0, y - kLaneWidth / 2, 120}, kLanes[lane]);
      y -= kLaneWidth;
      side.paint_line(-90, 90, y, lane + 1 == kLanes.size() ? 0 : 12);
    }
  }
}

}  // namespace

SceneModel highway_scene() {
  return {
      .name = "highway",
      .title = "Highway",
      .group = kRoadside,
      .summary = "A tilted sensor on a pole beside six lanes of fast cars and trucks, between trees.",
      .sensor = "spinning-64",
      .scans = 40,
      .interval = 0.3,
      .build = build_highway,
      .mounts = {{.position = {0, -kShoulderEdge - 1.5, 5}, .yaw_degrees = 70, .down_degrees = 11, .roll_degrees = 2}}};
}

}  // namespace stillmap::sim

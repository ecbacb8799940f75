#include "core/sim/props/materials.h"
#include "core/sim/props/props.h"
#include "core/sim/scenes/traffic.h"

// Four quarters, each built round the corner at (-x, -y) and then turned into place. Traffic keeps right.
namespace stillmap::sim {
namespace {

constexpr double kJunctionKerb = 8.5;  // from the centre line
constexpr double kPivot = 13.5;        // the kerb and all who turn go round (-kPivot, -kPivot)
constexpr double kArmExtent = 120;

enum class JunctionStream : std::uint8_t { kPlot, kKerbside, kAhead, kTurning, kCyclists, kPeople, kPeopleBack };

void add_ground(const Site& quarter) {
  quarter.pave(-kArmExtent, 0, -kArmExtent, 0, 0, kAsphalt);
  quarter.pave(-kArmExtent, -kPivot, -kArmExtent, -kJunctionKerb, Site::kKerbHeight, kPaving);
  quarter.pave(-kPivot, -kJunctionKerb, -kArmExtent, -kPivot, Site::kKerbHeight, kPaving);
  quarter.at(-kPivot, -kPivot).rod({0, 0, -0.05}, {0, 0, Site::kKerbHeight}, kPivot - kJunctionKerb, kPaving);
  for (const double y : {-6.8, 0.0, 6.8}) quarter.paint_line(-kArmExtent, -18, y);
  for (const double y : {-3.4, 3.4}) quarter.paint_line(-72, -18, y, 6);
  for (int stripe = -7; stripe <= 7; ++stripe) quarter.pave(-17, -14, stripe - 0.25, stripe + 0.25, 0.003, kRoadPaint);
}

/// Houses line both streets. On an open plot they stand back, behind a car park.
void add_plot(const Site& pavement, Random random, bool open) {
  for (int lot = open ? 2 : 0; lot < 5; ++lot) {
    const double along = -23 - 16.0 * lot, front = -14.5 - random.between(0, 1.2);
    add_building(pavement.at(along, front, kPi / 2), random.branch(0), 15, 13);
    if (lot > 0) add_building(pavement.at(front, along), random.branch(1), 15, 13);
  }
  if (!open) return;
  add_building(pavement.at(-36, -36, kPi / 2), random.branch(2), 18, 11);
  add_hedge(pavement.at(-14.5, -32), 22);
  for (int bay = 0; bay < 10; ++bay) {
    const Modeller place = pavement.at(-19 - 2.7 * bay, -18 + random.between(-0.3, 0.3), kPi / 2);
    if (random.chance(0.7)) (random.chance(0.15) ? add_van : add_car)(place, random.branch(bay), Truth::kStatic);
  }
  for (int tree = 0; tree < 3; ++tree) add_tree(pavement.at(-18 - 3.0 * tree, -26 - 6.0 * tree), random.branch(tree));
}

void add_corner_furniture(const Site& pavement, Random random) {
  constexpr double kLine = -kJunctionKerb - 0.6;
  add_traffic_light(pavement.at(-18, kLine, kPi / 2));
  for (int slot = 0; slot < 7; ++slot) {
    for (const bool approach : {true, false}) {
      const double along = -23 - 8.0 * slot + random.between(-1, 1);
      const Modeller place = approach ? pavement.at(along, kLine, kPi / 2) : pavement.at(kLine, along);
      if (slot % 3 == 1) {
        add_street_lamp(place);
      } else if (random.chance(0.5)) {
        add_tree(place, random.branch(slot));
      } else if (random.chance(0.6)) {
        add_sign(place, random.branch(slot));
      } else {
        (random.chance(0.5) ? add_bench : add_bin)(place);
      }
    }
  }
}

/// The two streets' through lanes run half a spacing apart, so that each crosses in the other's gaps.
void add_road_users(const Site& quarter, const Random& random, double time, double phase) {
  const auto right_turn = [](double y) { return Route{-kPivot, y, 95, -kPivot - y}; };
  add_traffic(quarter, random.branch(JunctionStream::kAhead), time, {0, -1.7}, {Users::kTown, 11.3, 53, 0.05, phase});
  add_traffic(quarter, random.branch(JunctionStream::kTurning), time, right_turn(-5), {Users::kCars, 6.1, 33});
  add_traffic(quarter, random.branch(JunctionStream::kCyclists), time, right_turn(-7.6), {Users::kCyclists, 4.3, 47});
  const Site pavement = quarter.raised(Site::kKerbHeight);
  add_traffic(pavement, random.branch(JunctionStream::kPeople), time, right_turn(-10.6),
              {Users::kPeople, 1.3, 23, 0.45});
  add_traffic(pavement.turned(kPi / 2), random.branch(JunctionStream::kPeopleBack), time,
              {-kPivot, 11.8, 95, kPivot - 11.8}, {Users::kPeople, 1.45, 27, 0.45});
}

void build_intersection(Snapshot& snapshot, const Moment& moment) {
  const Site site(snapshot, moment.layout);
  site.add_masts(moment.mounts);
  for (int index = 0; index < 4; ++index) {
    const Site quarter = site.turned(index * kPi / 2), pavement = quarter.raised(Site::kKerbHeight);
    const Random random = moment.layout.branch(index);
    add_ground(quarter);
    add_plot(pavement, random.branch(JunctionStream::kPlot), index % 2 == 1);
    add_corner_furniture(pavement, random.branch(JunctionStream::kKerbside));
    add_road_users(quarter, random, moment.time, index % 2 == 0 ? 0 : 0.5);
  }
}

}  // namespace

SceneModel intersection_scene() {
  constexpr double kCorner = 10.4;
  return {.name = "intersection",
          .title = "Intersection",
          .group = kRoadside,
          .summary = "Two spinning and two MEMS sensors on the corners of a busy crossroads.",
          .scans = 40,
          .interval = 0.4,
          .build = build_intersection,
          .mounts = {{"south-west", "spinning-64", {-kCorner, -kCorner, 4.2}, 45, 0.8, -0.5},
                     {"north-east", "spinning-32", {kCorner, kCorner, 4.2}, -135, -0.4, 0.7},
                     {"south-east", "mems", {kCorner, -kCorner, 6}, 135, 16, 1},
                     {"north-west", "mems", {-kCorner, kCorner, 6}, -45, 17, -0.6}}};
}

}  // namespace stillmap::sim

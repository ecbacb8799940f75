#include "core/sim/journeys/journeys.h"
#include "core/sim/journeys/lanes.h"
#include "core/sim/props/materials.h"
#include "core/sim/props/props.h"

namespace stillmap::sim {
namespace {

// Distances from the avenue's centre line.
constexpr double kAvenueLane = 1.6, kVerge = 4.2, kTrunks = 5.1, kFootpath = 6.2, kGardens = 8.6;
constexpr double kVergeHeight = 0.1;

enum class Avenue : std::uint8_t { kRoad, kPace, kTrees, kPlots, kLanes };

/// Old, broad trees whose crowns meet over the road, and stir in a light breeze.
void add_avenue_trees(const View& view, const Random& row, double hand) {
  constexpr double kSpacing = 11;
  for (const int slot : view.slots(0, kSpacing)) {
    Random random = row.branch(slot);
    const double x = slot * kSpacing + random.between(-2, 2);
    const double breadth = random.between(1.7, 2.4), height = random.between(1.3, 1.6);
    const Modeller place = view.road.level(x, hand * kTrunks, kVergeHeight, -hand * kPi / 2);
    if (random.chance(0.2)) {
      add_street_lamp(place);
    } else {
      add_tree(place.stretched({breadth, breadth, height}), random,
               {.thickness = 0.7, .sway = 0.02, .time = view.time});
    }
  }
}

void add_plots(const View& view, const Random& row, double hand) {
  constexpr double kWidth = 21;
  for (const int slot : view.slots(hand * 5, kWidth)) {
    Random random = row.branch(slot);
    const Modeller gate = view.road.level(hand * 5 + slot * kWidth, hand * kGardens, kVergeHeight, -hand * kPi / 2);
    if (random.chance(0.7)) add_hedge(gate.moved({-0.6, 0, -0.2}), kWidth - 7);
    if (random.chance(0.5)) add_car(gate.moved({-4, kWidth / 2, 0}), random.branch(0), Truth::kStatic);
    if (random.chance(0.6)) {
      const double along = random.between(-6, 6);
      add_bush(gate.moved({-4, along, 0}), random.branch(1));
    }
    const double setback = random.between(7, 12), width = random.between(10, 15);
    if (random.chance(0.75)) {
      add_building(gate.moved({-setback, 0, 0}), random.branch(2), width, 10);
    } else {
      add_tree(gate.moved({-setback, 0, 0}).stretched(Vector3::Constant(1.6)), random.branch(2));
    }
  }
}

void build_canopy(Snapshot& snapshot, const Moment& moment) {
  const Random& layout = moment.layout;
  const Road road(snapshot, layout.branch(Avenue::kRoad), 0.025);
  const double pace = layout.branch(Avenue::kPace).between(6, 9);
  const View view{road, moment.time, distance_at(pace, moment.time), moment.reach};
  snapshot.sensor = view.on_roof(-kAvenueLane);

  const double from = view.x - view.reach, to = view.x + view.reach;
  road.pave(from, to, -kVerge, kVerge, 0, kAsphalt);
  for (const int hand : {-1, 1}) {
    road.pave(from, to, hand * kVerge, hand * (view.reach + kVerge), kVergeHeight, kGrass);
    road.pave(from, to, hand * kFootpath, hand * kGardens, kVergeHeight + 0.01, kPaving);
    add_avenue_trees(view, layout.branch(Avenue::kTrees).branch(hand), hand);
    add_plots(view, layout.branch(Avenue::kPlots).branch(hand), hand);
  }

  const auto on_footpath = [&](double x, double y, double yaw) { return road.level(x, y, kVergeHeight, yaw); };
  add_lanes(view, layout.branch(Avenue::kLanes),
            {{Users::kTown, kAvenueLane, -9, 42},
             {Users::kCyclists, -3.6, 4, 50},
             {Users::kPeople, -7.4, 1.3, 28, on_footpath},
             {Users::kPeople, 7.4, -1.3, 28, on_footpath}});
}

}  // namespace

SceneModel canopy_scene() {
  return {.name = "canopy",
          .title = "Under trees",
          .group = kDriving,
          .summary = "An avenue whose trees meet over the road, with cars, buses and trucks passing beneath.",
          .sensor = "spinning-64",
          .scans = 44,
          .interval = 0.2,
          .build = build_canopy};
}

}  // namespace stillmap::sim

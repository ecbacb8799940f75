// An endless row of rooms along x, each joined to the next by a double door.
#include "core/sim/journeys/journeys.h"
#include "core/sim/journeys/lanes.h"
#include "core/sim/props/materials.h"
#include "core/sim/props/props.h"

namespace stillmap::sim {
namespace {

constexpr double kRoomLength = 8;  // on average
constexpr double kWall = 0.15, kHalfDoor = 1.1, kDoorHeight = 2.1, kShell = 7.5;
constexpr Material kPlaster{0.6};

enum class Office : std::uint8_t { kRoad, kJourney, kDoors, kRooms, kLanes };

/// The way from door to door.
struct Doors {
  Random random;

  /// The middle of the door by which room `index` is entered.
  [[nodiscard]] Eigen::Vector2d at(int index) const {
    Random own = random.branch(index);
    return {index * kRoomLength + own.between(-1, 1), own.between(-1.2, 1.2)};
  }

  [[nodiscard]] double y(double x) const {
    int room = static_cast<int>(std::lround(x / kRoomLength));
    if (x < at(room).x()) --room;
    const Eigen::Vector2d in = at(room), out = at(room + 1);
    return std::lerp(in.y(), out.y(), (1 - std::cos(kPi * (x - in.x()) / (out.x() - in.x()))) / 2);
  }

  [[nodiscard]] double heading(double x) const { return std::atan((y(x + 0.1) - y(x - 0.1)) / 0.2); }
};

/// `wall` stands at its middle and faces into the room. Windows lie deep in it.
void add_outer_wall(const Modeller& wall, double length, double height) {
  const int windows = static_cast<int>(length / 2.4);
  wall.block({-0.3, -length / 2, 0}, {0, length / 2, 0.9}, kPlaster);
  wall.block({-0.3, -length / 2, 2.3}, {0, length / 2, height}, kPlaster);
  wall.block({-0.3, -length / 2, 0}, {-0.22, length / 2, height}, kGlass);
  for (int pier = 0; pier <= windows; ++pier) {
    const double y = (length - 0.9) * pier / windows - length / 2;
    wall.block({-0.3, y, 0}, {0, y + 0.9, height}, kPlaster);
  }
}

void furnish_wall(const Modeller& wall, Random random, double length) {
  constexpr std::array kPieces{add_desk, add_desk, add_desk, add_shelves, add_cabinet, add_sofa, add_pot_plant};
  const int places = static_cast<int>((length - 0.4) / 1.85);
  for (int index = 0; index < places; ++index) {
    const Modeller place = wall.moved({0.03, (index - (places - 1) / 2.0) * 1.85, 0});
    const auto add_piece = kPieces[random.bits() % kPieces.size()];
    if (random.chance(0.85)) {
      add_piece(place, random.branch(index));
    } else {
      add_pedestrian(place.moved({0.5, 0, 0}, kPi), random.branch(index), Truth::kStatic, 0);
    }
  }
}

/// A table with chairs, which someone may be walking round.
void add_meeting_table(const Modeller& place, Random random, double time) {
  add_table(place, 2, 0.9);
  for (const double hand : {-1, 1}) {
    for (const double y : {-0.5, 0.5}) {
      const double yaw = (hand > 0 ? kPi : 0) + random.between(-0.3, 0.3);
      add_chair(place.moved({hand * 0.55, y, 0}, yaw));
    }
  }
  if (random.chance(0.4)) return;
  constexpr double kAcross = 1.45, kAlong = 2.2, kMeanRadius = (kAcross + kAlong) / 2;
  const double walked = random.between(0.7, 1.1) * time;
  const double angle = walked / kMeanRadius + random.between(0, 2 * kPi);
  const double sine = std::sin(angle), cosine = std::cos(angle);
  add_pedestrian(place.moved({kAcross * cosine, kAlong * sine, 0}, std::atan2(kAlong * cosine, -kAcross * sine)),
                 random, Truth::kMoving, walked);
}

void add_room(const View& view, Random random, const Eigen::Vector2d& door, double length) {
  const Modeller room = view.road.level(door.x(), 0, 0);
  const double height = random.between(2.6, 3.3), top = 3.5;
  room.block({0, -kShell, height}, {length, kShell, top}, kPlaster);
  room.block({-kWall, -kShell, 0}, {0, door.y() - kHalfDoor, top}, kPlaster);
  room.block({-kWall, door.y() + kHalfDoor, 0}, {0, kShell, top}, kPlaster);
  room.block({-kWall, -kShell, kDoorHeight}, {0, kShell, top}, kPlaster);
  if (random.chance(0.5)) room.rod({0, 2, height - 0.25}, {length, 2, height - 0.25}, 0.16, kMetal);  // an air duct

  for (const int hand : {-1, 1}) {
    const bool has_table = random.chance(0.4);
    const double width = has_table ? random.between(6.8, 7.2) : random.between(3.8, 5.2);
    const Modeller wall = room.moved({(length - kWall) / 2, hand * width, 0}, -hand * kPi / 2);
    add_outer_wall(wall, length, top);
    if (has_table) {
      add_meeting_table(wall.moved({2.6, 0, 0}), random.branch(hand), view.time);
      const double along = random.between(-1.5, 1.5);
      add_shelves(wall.moved({0.03, along, 0}), random.branch(hand));
    } else {
      furnish_wall(wall, random.branch(hand), length);
    }
    for (const double y : {-length / 4, length / 4})  // hanging lamps
      wall.block({width / 2 - 0.1, y - 0.6, height - 0.35}, {width / 2 + 0.1, y + 0.6, height - 0.28}, kMetal);
  }
}

void build_indoors(Snapshot& snapshot, const Moment& moment) {
  const Random& layout = moment.layout;
  const Road floor(snapshot, layout.branch(Office::kRoad), 0);
  const Doors doors{layout.branch(Office::kDoors)};
  Random random = layout.branch(Office::kJourney);
  const double pace = random.between(0.8, 1.1), height = random.between(0.45, 1.1);
  const View view{floor, moment.time, 2 + distance_at(pace, moment.time), moment.reach};
  snapshot.sensor = floor.vehicle_pose(view.x, doors.y(view.x));
  snapshot.sensor.rotate(Eigen::AngleAxisd(doors.heading(view.x), Vector3::UnitZ()))
      .rotate(view.sway(0.008, 5.3, Vector3::UnitY()) * view.sway(0.006, 3.7, Vector3::UnitX()))
      .translate(Vector3(0, 0, height));

  floor.pave(view.x - view.reach, view.x + view.reach, -kShell, kShell, 0, kPaving);
  for (const int room : view.slots(0, kRoomLength)) {
    const Eigen::Vector2d door = doors.at(room);
    add_room(view, layout.branch(Office::kRooms).branch(room), door, doors.at(room + 1).x() - door.x());
  }
  const auto on_the_way = [&](double x, double aside, double yaw) {
    return floor.level(x, doors.y(x) + aside, 0, yaw + doors.heading(x));
  };
  add_lanes(view, layout.branch(Office::kLanes),
            {{Users::kPeople, 0.7, -1.25, 14, on_the_way}, {Users::kPeople, -0.7, 1.5, 16, on_the_way}});
}

}  // namespace

SceneModel indoors_scene() {
  return {.name = "indoors",
          .title = "Indoors",
          .group = kWalkingPace,
          .summary = "A robot with a non-repeating sensor drives through furnished rooms, among people who walk.",
          .sensor = "mid-360",
          .scans = 60,
          .interval = 0.3,
          .build = build_indoors};
}

}  // namespace stillmap::sim

#include <cmath>

#include "core/sim/props/materials.h"
#include "core/sim/props/props.h"
#include "core/sim/scenes/traffic.h"

// Two halves, each built on the side of -y and then turned into place.
namespace stillmap::sim {
namespace {

constexpr double kTunnelKerb = 4, kTunnelWall = 5.3;
constexpr double kSpringing = 4.4, kRise = 2.6;  // the vault starts at this height, and rises this much
constexpr double kTunnelExtent = 130;

/// Flat panels along a quarter of an ellipse.
void add_vault(const Site& side) {
  constexpr int kPanels = 8;
  const auto joint = [](int index) {
    const double angle = kPi / 2 * index / kPanels;
    return Vector3(0, kTunnelWall * (1 - std::cos(angle)), kSpringing + kRise * std::sin(angle));
  };
  for (int panel = 0; panel < kPanels; ++panel) {
    side.at(0, -kTunnelWall).slab(joint(panel), joint(panel + 1), Vector3(kTunnelExtent, 0, 0), 0.1, kConcrete);
  }
}

void add_fittings(const Site& side, Random random) {
  const Modeller wall = side.at(0, -kTunnelWall);
  wall.block({-kTunnelExtent, 0, 3.7}, {kTunnelExtent, 0.3, 3.8}, kMetal);  // a cable tray
  wall.rod({-kTunnelExtent, 0.12, 1.15}, {kTunnelExtent, 0.12, 1.15}, 0.025, kMetal);
  for (int lamp = -20; lamp <= 20; ++lamp) wall.block({5.0 * lamp, 2, 5.9}, {5.0 * lamp + 1.4, 2.35, 6.1}, kMetal);
  const double first_cabinet = random.between(5, 15);
  for (int bay = -4; bay < 4; ++bay) {
    const double x = first_cabinet + 25 * bay;
    wall.block({x, 0, 0}, {x + 1.2, 0.35, 1.9}, kMetal);
    wall.block({x + 3, 0, 2.5}, {x + 3.06, 0.7, 2.95}, kReflector);
  }
  for (const double x : {-85, -28, 28, 85}) {
    wall.rod({x - 1.7, 4.2, 5.85}, {x + 1.7, 4.2, 5.85}, 0.6, kMetal);  // a jet fan
    wall.block({x - 0.6, 4.1, 6.3}, {x + 0.6, 4.3, 7}, kMetal);
  }
}

void build_tunnel(Snapshot& snapshot, const Moment& moment) {
  const Site site(snapshot, moment.layout, kTunnelKerb);
  for (const int half : {0, 1}) {
    const Site side = site.turned(half * kPi);
    const Random random = moment.layout.branch(half);
    side.pave(-kTunnelExtent, kTunnelExtent, -kTunnelKerb, 0, 0, kAsphalt);
    side.pave(-kTunnelExtent, kTunnelExtent, -kTunnelWall, -kTunnelKerb, 0.2, kPaving);
    side.pave(-kTunnelExtent, kTunnelExtent, -kTunnelWall - 0.3, -kTunnelWall, kSpringing + 0.1, kConcrete);
    for (const double y : {-0.15, 0.3 - kTunnelKerb}) side.paint_line(-kTunnelExtent, kTunnelExtent, y);
    add_vault(side);
    add_fittings(side, random.branch(0));
    add_traffic(side, random.branch(1), moment.time, {0, -1.9, 120}, {Users::kTown, 19.3 + 2 * half, 41});
  }
}

}  // namespace

SceneModel tunnel_scene() {
  return {
      .name = "tunnel",
      .title = "Tunnel",
      .group = kRoadside,
      .summary = "A sensor high on a tunnel's wall, with lights and fans above two lanes of traffic.",
      .sensor = "mems",
      .scans = 40,
      .interval = 0.3,
      .build = build_tunnel,
      .mounts = {{.position = {0, 0.7 - kTunnelWall, 4.8}, .yaw_degrees = 25, .down_degrees = 9, .roll_degrees = -1}}};
}

}  // namespace stillmap::sim

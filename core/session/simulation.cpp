#include "core/session/simulation.h"

#include <cstring>
#include <format>

#include "core/base/job.h"
#include "core/sim/simulator.h"

namespace stillmap {
namespace {

/// Lays `record(i)` for each of the scan's points end to end.
template <class Record>
Bytes pack(const sim::SimulatedScan& simulated, Record record) {
  constexpr std::size_t kSize = sizeof(record(0));
  Bytes bytes(simulated.scan.points.size() * kSize);
  for (std::size_t i = 0; i < simulated.scan.points.size(); ++i) {
    const auto value = record(i);
    std::memcpy(&bytes[i * kSize], &value, kSize);
  }
  return bytes;
}

Bytes point_file(const sim::SimulatedScan& simulated) {
  const Points& points = simulated.scan.points;
  return pack(simulated, [x = points.x(), y = points.y(), z = points.z(), &simulated](std::size_t i) {
    return std::array{x[i], y[i], z[i], simulated.intensity[i]};
  });
}

Bytes label_file(const sim::SimulatedScan& simulated) {
  static constexpr std::array<std::uint32_t, 3> kClasses{9, 251, 0};  // by Truth
  return pack(simulated, [&](std::size_t i) {
    return kClasses[static_cast<std::size_t>(simulated.truth[i])] | (std::uint32_t{simulated.instance[i]} << 16U);
  });
}

/// Every digit is kept, so that the files hold the very poses and boxes that were simulated.
std::string pose_line(const Pose& pose) {
  std::string line;
  for (int i = 0; i < 12; ++i) line += std::format("{}{}", pose(i / 4, i % 4), i < 11 ? ' ' : '\n');
  return line;
}

std::string box_line(std::size_t frame, const Box& box) {
  return std::format("{},{},{},{},{},{},{},{},{},{}\n", frame, box.track, box.label, box.center.x(), box.center.y(),
                     box.center.z(), box.size.x(), box.size.y(), box.size.z(), box.yaw);
}

}  // namespace

Json describe_simulator() {
  Json description;
  for (const sim::SceneModel& scene : sim::scene_models()) {
    description["scenes"].push_back({{"name", scene.name},
                                     {"title", scene.title},
                                     {"summary", scene.summary},
                                     {"sensor", scene.sensor},
                                     {"scans", scene.scans}});
  }
  for (const sim::SensorModel& sensor : sim::sensor_models()) {
    description["sensors"].push_back({{"name", sensor.name}, {"title", sensor.title}});
  }
  return description;
}

Task<> write_simulation(Json options, ThreadPool& pool) {
  const sim::Options parsed = sim::parse_options(options);
  Json marker{{"simulated", true}};
  marker.update(sim::to_json(parsed));
  co_await append_to_file("simulation.json", to_bytes(marker.dump(2) + "\n"));
  co_await append_to_file("boxes.csv", to_bytes("frame,track,label,x,y,z,length,width,height,yaw\n"));

  sim::Simulator simulator(parsed);
  for (std::size_t frame = 0; frame < simulator.size();) {
    co_await report_progress("Simulating", frame, simulator.size());
    std::string poses, times, boxes;
    for (const sim::SimulatedScan& simulated : simulator.next(2 * pool.size(), pool)) {
      const ScanInfo& info = simulated.scan.info;
      co_await append_to_file(std::format("velodyne/{}.bin", info.name), point_file(simulated));
      co_await append_to_file(std::format("labels/{}.label", info.name), label_file(simulated));
      poses += pose_line(info.pose);
      times += std::format("{:.6f}\n", info.stamp);
      for (const Box& box : info.boxes) boxes += box_line(frame, box);
      ++frame;
    }
    co_await append_to_file("poses.txt", to_bytes(poses));
    co_await append_to_file("times.txt", to_bytes(times));
    co_await append_to_file("boxes.csv", to_bytes(boxes));
  }
  co_await report_progress("Simulating", simulator.size(), simulator.size());
}

}  // namespace stillmap

#include "core/session/simulation.h"

#include <cstring>
#include <format>

#include "core/base/job.h"
#include "core/cloud/coordinates.h"
#include "core/formats/poses/pose_line.h"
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

/// Every digit is kept, so that the file holds the very boxes that were simulated.
std::string box_line(std::size_t frame, const Box& box) {
  return std::format("{},{},{},{},{},{},{},{},{},{}\n", frame, box.track, box.label, box.center.x(), box.center.y(),
                     box.center.z(), box.size.x(), box.size.y(), box.size.z(), box.yaw);
}

Bytes json_file(const Json& json) { return to_bytes(json.dump(2) + "\n"); }

/// Empty for a lone sensor. Those on a vehicle are fixed in its frame.
std::vector<sim::FixedSensor> rig_of(const sim::Options& options) {
  const sim::SceneModel& scene = sim::scene_of(options);
  if (scene.is_rig()) return sim::fixed_sensors(options);
  std::vector<sim::FixedSensor> rig;
  rig.reserve(scene.onboard.size());
  for (const auto& [name, extrinsic] : scene.onboard)
    rig.push_back({name, &sim::sensor_of(options), extrinsic, extrinsic});
  return rig;
}

Bytes rig_file(const std::vector<sim::FixedSensor>& rig, bool travels) {
  Json sensors;
  for (const sim::FixedSensor& sensor : rig) {
    const Eigen::Quaterniond turn(sensor.reported_pose.linear());
    const Json extrinsic{{"translation", coordinates(sensor.reported_pose.translation())},
                         {"quaternion_xyzw", {turn.x(), turn.y(), turn.z(), turn.w()}}};
    sensors.push_back({{"name", sensor.name}, {"scans", sensor.name}, {"extrinsic", extrinsic}});
  }
  Json file{{"sensors", sensors}};
  if (travels) file["poses"] = "poses.txt";
  return json_file(file);
}

}  // namespace

Json describe_simulator() {
  Json description;
  for (const sim::SceneModel& scene : sim::scene_models()) {
    description["scenes"].push_back({{"name", scene.name},
                                     {"title", scene.title},
                                     {"group", scene.group},
                                     {"summary", scene.summary},
                                     {"fixed", scene.is_fixed()},
                                     {"rig", scene.is_rig()},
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
  const sim::SceneModel& scene = sim::scene_of(parsed);
  sim::Simulator simulator(parsed);
  Json marker{{"simulated", true}};
  marker.update(sim::to_json(parsed));
  if (scene.is_fixed()) marker.erase("pose_noise");
  if (scene.is_rig()) marker.erase("sensor");
  co_await append_to_file("simulation.json", json_file(marker));

  std::vector<std::string> folders{""};  // for each sensor
  const std::vector<sim::FixedSensor> rig = rig_of(parsed);
  if (!rig.empty()) {
    co_await append_to_file("rig.json", rig_file(rig, !scene.is_fixed()));
    folders.clear();
    for (const sim::FixedSensor& sensor : rig) {
      folders.push_back(std::format("{}/", sensor.name));
      marker["sensor"] = sensor.model->name;
      co_await append_to_file(folders.back() + "simulation.json", json_file(marker));
    }
  }
  for (const std::string& folder : folders) {
    co_await append_to_file(folder + "boxes.csv", to_bytes("frame,track,label,x,y,z,length,width,height,yaw\n"));
  }

  for (std::size_t done = 0; done < simulator.size();) {
    co_await report_progress("Simulating", done, simulator.size());
    for (const sim::SimulatedScan& simulated : simulator.next(2 * pool.size(), pool)) {
      const ScanInfo& info = simulated.scan.info;
      const std::string& folder = folders[done % folders.size()];
      std::string boxes;
      for (const Box& box : info.boxes) boxes += box_line(done / folders.size(), box);
      co_await append_to_file(std::format("{}velodyne/{}.bin", folder, info.name), point_file(simulated));
      co_await append_to_file(std::format("{}labels/{}.label", folder, info.name), label_file(simulated));
      if (!scene.is_fixed() && info.sensor == 0) {
        const Pose vehicle = rig.empty() ? info.pose : info.pose * rig.front().reported_pose.inverse();
        co_await append_to_file("poses.txt", to_bytes(pose_line(vehicle)));
      }
      co_await append_to_file(folder + "times.txt", to_bytes(std::format("{:.6f}\n", info.stamp)));
      co_await append_to_file(folder + "boxes.csv", to_bytes(boxes));
      ++done;
    }
  }
  co_await report_progress("Simulating", simulator.size(), simulator.size());
}

}  // namespace stillmap

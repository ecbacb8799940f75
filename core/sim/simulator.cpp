#include "core/sim/simulator.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace stillmap::sim {
namespace {

std::size_t sensor_count(const SceneModel& scene) {
  return std::max({std::size_t{1}, scene.mounts.size(), scene.onboard.size()});
}

/// A scan whose instances still index the snapshot's objects, as tracks can only be numbered in order.
struct Capture {
  SimulatedScan result;
  std::vector<Object> objects;
  std::vector<Box> boxes;  // for each object
};

struct Echo {
  Vector3 point;
  float intensity;
  std::size_t object;
};

std::optional<Echo> detect(const Ray& ray, const Hit& hit, Random& random, double max_range, const Options& options) {
  const Material& material = hit.shape->material;
  const double brightness = material.reflectivity * (0.4 + 0.6 * hit.incidence);
  const double distance = hit.range / max_range;
  // Dark and slanting surfaces fade out before the sensor's full range.
  const bool faint = brightness < 0.25 * distance * distance * random.between(0.5, 1.5);
  if (faint || random.chance(material.loss) || random.chance(options.dropout)) return std::nullopt;
  const double range = hit.range + options.range_noise * random.normal();
  const double intensity = std::clamp(brightness * (1 + 0.08 * random.normal()), 0.0, 1.0);
  return Echo{ray.direction * range, static_cast<float>(intensity), hit.shape->object};
}

/// For each object, the box that is upright in the sensor's frame and holds all of its shapes.
std::vector<Box> enclose_objects(const Snapshot& snapshot) {
  const Pose to_sensor = snapshot.sensor.inverse();
  std::vector<Box> boxes;
  std::vector<Pose> to_box;
  for (const Object& object : snapshot.objects) {
    const Vector3 heading = to_sensor.linear() * object.heading;
    boxes.push_back({.yaw = std::atan2(heading.y(), heading.x()), .label = std::string(object.label)});
    to_box.push_back(Eigen::AngleAxisd(-boxes.back().yaw, Vector3::UnitZ()) * to_sensor);
  }
  std::vector<Bounds> bounds(boxes.size());
  for (const Shape& shape : snapshot.shapes) {
    if (shape.object == Snapshot::kScenery) continue;
    for (const Vector3& corner : corners(shape.placement)) bounds[shape.object].extend(to_box[shape.object] * corner);
  }
  for (std::size_t i = Snapshot::kScenery + 1; i < boxes.size(); ++i) {
    boxes[i].center = Eigen::AngleAxisd(boxes[i].yaw, Vector3::UnitZ()) * bounds[i].center();
    boxes[i].size = bounds[i].sizes();
  }
  return boxes;
}

/// The error in angle moves a point 50 m away as much as the error in position does.
Pose reported(Pose pose, Random random, double noise) {
  const auto draw = [&] { return Vector3{random.normal(), random.normal(), random.normal()}; };
  pose.translate(noise * draw());
  const Vector3 half_turn = noise / 50 / 2 * draw();
  return pose.rotate(Eigen::Quaterniond(1, half_turn.x(), half_turn.y(), half_turn.z()).normalized());
}

/// `index` counts the scans of all sensors.
Capture capture(const Options& options, std::span<const FixedSensor> fixed, std::size_t index) {
  const SceneModel& scene = scene_of(options);
  const std::size_t frame = index / sensor_count(scene), unit = index % sensor_count(scene);
  const SensorModel& sensor = scene.is_fixed() ? *fixed[unit].model : sensor_of(options);
  const double time = static_cast<double>(frame) * scene.interval;
  const double progress = static_cast<double>(frame) / static_cast<double>(options.scans.value_or(scene.scans));
  const Random shake = stream_of(options, Draw::kPose);

  Snapshot snapshot;
  if (scene.is_fixed()) snapshot.sensor = vibrating(fixed[unit].true_pose, shake.branch(unit), time);
  scene.build(snapshot, {stream_of(options, Draw::kLayout), frame, time, progress, sensor.max_range, scene.mounts});
  Pose pose =
      scene.is_fixed() ? fixed[unit].reported_pose : reported(snapshot.sensor, shake.branch(frame), options.pose_noise);
  if (!scene.onboard.empty()) {
    snapshot.sensor = snapshot.sensor * scene.onboard[unit].extrinsic;
    pose = pose * scene.onboard[unit].extrinsic;
  }
  const RayCaster caster(snapshot, sensor.max_range);
  const std::vector<Ray> rays = sensor.rays(stream_of(options, Draw::kPattern).branch(index));

  const Random returns = stream_of(options, Draw::kReturns).branch(index);
  std::vector<Echo> echoes;
  echoes.reserve(rays.size());
  for (std::size_t i = 0; i < rays.size(); ++i) {
    Random random = returns.branch(i);
    const auto hit = caster.cast(rays[i], random);
    if (!hit) continue;
    if (const auto echo = detect(rays[i], *hit, random, sensor.max_range, options)) echoes.push_back(*echo);
  }

  const std::size_t count = echoes.size();
  SimulatedScan result{
      {{.name = std::format("{:06}", frame), .pose = pose, .sensor = static_cast<int>(unit), .stamp = time},
       Points(count)},
      Buffer<float>(count),
      Buffer<Truth>(count),
      Buffer<std::uint16_t>(count)};
  for (std::size_t i = 0; i < count; ++i) {
    result.scan.points.set(i, echoes[i].point);
    result.intensity[i] = echoes[i].intensity;
    result.truth[i] = snapshot.objects[echoes[i].object].truth;
    result.instance[i] = static_cast<std::uint16_t>(echoes[i].object);
  }
  measure_points(result.scan);
  return {std::move(result), snapshot.objects, enclose_objects(snapshot)};
}

}  // namespace

Simulator::Simulator(Options options)
    : options_(std::move(options)),
      fixed_(fixed_sensors(options_)),
      size_(options_.scans.value_or(scene_of(options_).scans) * sensor_count(scene_of(options_))) {}

std::vector<SimulatedScan> Simulator::next(std::size_t count, ThreadPool& pool) {
  std::vector<Capture> captures(std::min(count, size_ - done_));
  pool.for_each(captures.size(), [&](std::size_t i) { captures[i] = capture(options_, fixed_, done_ + i); });
  done_ += captures.size();

  std::vector<SimulatedScan> scans;
  for (auto& [result, objects, boxes] : captures) {
    std::vector<std::uint16_t> instances(objects.size());
    for (std::uint16_t& instance : result.instance) {
      const std::size_t object = instance;
      if (object != Snapshot::kScenery && instances[object] == 0) {
        const auto [entry, is_new] = tracks_.try_emplace(objects[object].identity, track_count_);
        if (is_new) ++track_count_;
        const std::size_t track = entry->second;
        instances[object] = static_cast<std::uint16_t>(track % UINT16_MAX + 1);
        boxes[object].track = std::to_string(track);
        result.scan.info.boxes.push_back(boxes[object]);
      }
      instance = instances[object];
    }
    // What has left the scene never returns, so forgetting it keeps memory flat.
    std::erase_if(tracks_,
                  [&](const auto& entry) { return !std::ranges::contains(objects, entry.first, &Object::identity); });
    scans.push_back(std::move(result));
  }
  return scans;
}

Recording record(const Options& options, ThreadPool& pool) {
  Simulator simulator(options);
  Recording recording;
  for (SimulatedScan& simulated : simulator.next(simulator.size(), pool)) {
    recording.scans.push_back(std::move(simulated.scan));
    recording.truth.push_back(std::move(simulated.truth));
  }
  return recording;
}

}  // namespace stillmap::sim

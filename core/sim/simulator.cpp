#include "core/sim/simulator.h"

#include <cmath>
#include <format>

namespace stillmap::sim {
namespace {

enum class Stream : std::uint8_t { kLayout, kPattern, kReturns, kPose };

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

Capture capture(const Options& options, std::size_t index) {
  const SceneModel& scene = scene_of(options);
  const SensorModel& sensor = sensor_of(options);
  const Random seed(options.seed);
  const double time = static_cast<double>(index) * scene.interval;
  const Snapshot snapshot = scene.snapshot(seed.branch(Stream::kLayout), time, sensor.max_range);
  const RayCaster caster(snapshot, sensor.max_range);
  const std::vector<Ray> rays = sensor.rays(seed.branch(Stream::kPattern).branch(index));

  const Random returns = seed.branch(Stream::kReturns).branch(index);
  std::vector<Echo> echoes;
  echoes.reserve(rays.size());
  for (std::size_t i = 0; i < rays.size(); ++i) {
    Random random = returns.branch(i);
    const auto hit = caster.cast(rays[i], random);
    if (!hit) continue;
    if (const auto echo = detect(rays[i], *hit, random, sensor.max_range, options)) echoes.push_back(*echo);
  }

  const std::size_t count = echoes.size();
  const Pose pose = reported(snapshot.sensor, seed.branch(Stream::kPose).branch(index), options.pose_noise);
  SimulatedScan result{{{.name = std::format("{:06}", index), .pose = pose, .stamp = time}, Points(count)},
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
    : options_(std::move(options)), size_(options_.scans.value_or(scene_of(options_).scans)) {}

std::vector<SimulatedScan> Simulator::next(std::size_t count, ThreadPool& pool) {
  std::vector<Capture> captures(std::min(count, size_ - done_));
  pool.for_each(captures.size(), [&](std::size_t i) { captures[i] = capture(options_, done_ + i); });
  done_ += captures.size();

  std::vector<SimulatedScan> scans;
  for (auto& [result, objects, boxes] : captures) {
    std::vector<std::uint16_t> instances(objects.size());
    for (std::uint16_t& instance : result.instance) {
      const std::size_t object = instance;
      if (object != Snapshot::kScenery && instances[object] == 0) {
        const std::uint16_t track = tracks_.try_emplace(objects[object].identity, tracks_.size()).first->second;
        instances[object] = track + 1;
        boxes[object].track = std::to_string(track);
        result.scan.info.boxes.push_back(boxes[object]);
      }
      instance = instances[object];
    }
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

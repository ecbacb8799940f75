#include "core/methods/gdg/placement.h"

#include <format>

#include "core/align/icp.h"
#include "core/align/levelling.h"
#include "core/base/statistics.h"

namespace stillmap::gdg {
namespace {

constexpr double kMinTilt = 1.5;      // degrees; less is a road's own slope, and harmless within a cell
constexpr double kMinMatched = 0.15;  // sensors on a junction's corners share about a quarter of their points

/// Keeps float32 precise at UTM coordinates. The step is a multiple of every preset's grid, which therefore stays put.
Eigen::Translation3d towards_origin(const Vector3& sensor) {
  constexpr double kStep = 600;
  return Eigen::Translation3d(-(sensor / kStep).array().round() * kStep);
}

Pose levelling(const Scan& scan, const ReturnLimits& limits, Findings& findings) {
  const Vector3 sensor = scan.info.origin();
  const auto ground = find_ground(thin(scan, 0.3, limits), sensor);
  if (!ground) {
    findings.warnings.emplace_back("No ground was found below the sensor, so it was taken to be level.");
    return Pose::Identity();
  }
  const Vector3 up = ground->normal();
  const Eigen::Quaterniond turn = Eigen::Quaterniond(1 + up.z(), up.y(), -up.x(), 0).normalized();
  const Alignment level{.motion = Eigen::Translation3d(sensor) * turn * Eigen::Translation3d(-sensor)};
  findings.details["tilt_degrees"] = level.turn_degrees();
  findings.details["levelled"] = level.turn_degrees() >= kMinTilt;
  return level.turn_degrees() >= kMinTilt ? level.motion : Pose::Identity();
}

std::vector<ScanPtr> of_sensor(std::vector<ScanPtr> scans, std::size_t sensor) {
  std::erase_if(scans, [&](const ScanPtr& scan) { return std::cmp_not_equal(scan->info.sensor, sensor); });
  return scans;
}

/// Flat surfaces bring a rough calibration within the 0.1 m over which single points can be paired.
Alignment refine(const std::vector<Vector3>& points, const Neighbours& first, ThreadPool& pool) {
  constexpr double kPlaneRadius = 0.6;
  const Neighbours own(points);
  std::vector<Vector3> on_planes, normals;
  for (const Vector3& point : spread_through(points, 4000)) {
    const auto normal = own.normal_at(point, kPlaneRadius);
    if (!normal) continue;
    on_planes.push_back(point);
    normals.push_back(*normal);
  }
  Pose rough = Pose::Identity();
  for (const double reach : {1.5, 0.7, 0.3}) {
    const IcpOptions options{.max_distance = reach, .normals = normals, .typical_error = reach / 4};
    rough = align(on_planes, first, options, pool, rough).motion;
  }
  return align(spread_through(points, 20'000), first, {}, pool, rough);
}

void align_with_first(std::vector<SensorModel>& sensors, const std::vector<ScanPtr>& sample, const ReturnLimits& limits,
                      ThreadPool& pool, Findings& findings) {
  const auto points_of = [&](std::size_t sensor, double spacing) {
    return thin(Frame(of_sensor(sample, sensor), sensors, limits).cloud, spacing);
  };
  const Neighbours first(points_of(0, 0.02));
  for (std::size_t sensor = 1; sensor < sensors.size(); ++sensor) {
    const auto own = of_sensor(sample, sensor);
    if (own.empty()) continue;
    const Vector3 origin = apply(sensors[sensor].placement, own.front()->info.origin());
    const Alignment found = refine(points_of(sensor, 0.02), first, pool);
    const bool applied = found.matched >= kMinMatched;
    findings.details["alignment"].push_back({{"sensor", sensor},
                                             {"applied", applied},
                                             {"matched", found.matched},
                                             {"residual", found.residual},
                                             {"shift", found.shift_at(origin)},
                                             {"turn_degrees", found.turn_degrees()}});
    if (applied) {
      sensors[sensor].placement = found.motion * sensors[sensor].placement;
    } else {
      findings.warnings.push_back(
          std::format("Sensor {} keeps its given pose, as only {:.0f}% of its points lie near the first sensor's.",
                      sensor + 1, 100 * found.matched));
    }
  }
}

}  // namespace

std::vector<SensorModel> place_sensors(const std::vector<ScanPtr>& sample, std::size_t sensor_count,
                                       const BuildConfig& config, ThreadPool& pool, Findings& findings) {
  // When the others are to be aligned with the first sensor, only its pose says which way is up.
  const Scan& fullest = **std::ranges::max_element(sample, {}, [&](const ScanPtr& scan) {
    return std::pair(config.align_sensors && scan->info.sensor == 0, scan->info.finite_count);
  });
  const Pose level = config.level ? levelling(fullest, config.limits, findings) : Pose::Identity();
  std::vector sensors(sensor_count, SensorModel{.placement = towards_origin(fullest.info.origin()) * level});
  if (config.align_sensors && sensor_count > 1) align_with_first(sensors, sample, config.limits, pool, findings);
  return sensors;
}

}  // namespace stillmap::gdg

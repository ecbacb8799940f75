#include "core/methods/gdg/health.h"

#include <format>

#include "core/align/icp.h"

namespace stillmap::gdg {
namespace {

constexpr double kMinReturns = 0.7;  // of the usual
constexpr double kMaxShift = 0.05, kMaxTurnDegrees = 0.2;
constexpr double kPatchRadius = 0.8;
constexpr std::size_t kScansPerPoseCheck = 5;
constexpr std::size_t kMovedChecks = 2;  // in a row, as a passing lorry can mislead one
constexpr std::size_t kStaleFrames = 10;

}  // namespace

void Health::observe(const Classifier& classified, std::size_t frame) {
  std::size_t returns = 0;
  for (std::size_t s = 0; s < classified.frame().scans.size(); ++s) {
    const ScanInfo& scan = classified.frame().scans[s]->info;
    const auto sensor = static_cast<std::size_t>(scan.sensor);
    Watched& watched = sensors_[sensor];
    returns += scan.finite_count;
    if (scan.temperature) watched.temperature = scan.temperature;
    const double share = static_cast<double>(scan.finite_count) / model_.sensors[sensor].usual_returns;
    if (share < kMinReturns) {
      raise({"covered", sensor, frame,
             std::format("Sensor {} gave only {:.0f}% of its usual returns in frame {}: it may be covered.", sensor + 1,
                         100 * share, frame)});
    } else if (watched.scans++ % kScansPerPoseCheck == 0 || watched.moved_checks % kMovedChecks != 0) {
      check_pose(classified.frame(), s, frame);
    }
  }

  crowded_frames_ = 2 * classified.foreground().size() > returns ? crowded_frames_ + 1 : 0;
  if (crowded_frames_ == kStaleFrames) {
    raise({"stale", 0, frame,
           std::format("The model is stale by frame {}: over half of {} frames in a row was foreground.", frame,
                       kStaleFrames)});
  }
}

void Health::check_pose(const Frame& frame, std::size_t scan, std::size_t frame_index) {
  const ScanInfo& info = frame.scans[scan]->info;
  const auto sensor = static_cast<std::size_t>(info.sensor);
  const SensorModel& known = model_.sensors[sensor];
  const Neighbours now(thin(frame.part(scan), 0.05));
  std::vector<Vector3> on_planes, normals;
  for (const Vector3& landmark : known.landmarks) {
    const auto normal = now.normal_at(landmark, kPatchRadius);
    if (!normal) continue;
    on_planes.push_back(landmark);
    normals.push_back(*normal);
  }
  const Alignment fine =
      align(on_planes, now, {.max_distance = kPatchRadius, .max_iterations = 30, .normals = normals}, pool_);
  const double shift = fine.shift_at(apply(known.placement, info.origin()));
  std::size_t& in_a_row = sensors_[sensor].moved_checks;
  in_a_row = shift > kMaxShift || fine.turn_degrees() > kMaxTurnDegrees ? in_a_row + 1 : 0;
  if (in_a_row < kMovedChecks) return;
  raise({"moved", sensor, frame_index,
         std::format("Sensor {} has moved by frame {}, by about {:.2f} m and {:.1f}°: build the model again.",
                     sensor + 1, frame_index, shift, fine.turn_degrees())});
}

void Health::raise(Alarm alarm) {
  const auto same = [&](const Alarm& other) { return other.kind == alarm.kind && other.sensor == alarm.sensor; };
  if (std::ranges::none_of(alarms_, same)) alarms_.push_back(std::move(alarm));
}

void Health::report(Findings& findings) const {
  Json& listed = findings.details["alarms"] = Json::array();
  for (const auto& [kind, sensor, frame, sentence] : alarms_) {
    listed.push_back({{"kind", kind}, {"sensor", sensor}, {"frame", frame}});
    findings.warnings.push_back(sentence);
  }
  for (std::size_t sensor = 0; sensor < sensors_.size(); ++sensor) {
    if (const auto& degrees = sensors_[sensor].temperature)
      findings.details["temperatures"].push_back({{"sensor", sensor}, {"latest", *degrees}});
  }
}

}  // namespace stillmap::gdg

#include "core/stream/stream_filter.h"

#include <deque>
#include <format>

#include "core/align/poses/tracker.h"
#include "core/base/error.h"
#include "core/cloud/assumed_period.h"
#include "core/formats/messages.h"
#include "core/formats/poses/rigid.h"
#include "core/formats/text.h"
#include "core/methods/registry.h"

namespace stillmap {
namespace {

constexpr std::array<std::string_view, 4> kOutcomes{"filtered", "no_pose", "no_boxes", "sensor_moved"};
constexpr int kMostSensors = 256;

const Method& stream_method(const StreamOptions& options) {
  const std::string& name = options.request.method;
  const char* const usual = options.model ? "gdg" : "sightline";
  const Method& method = find_method(name.empty() ? usual : name);
  if (options.model && !method.model) throw UsageError(std::format("{} takes no background model.", method.name));
  return method;
}

}  // namespace

void check_rigid(const Pose& pose, std::string_view name) {
  if (!pose.translation().allFinite() || !is_rotation(pose.linear(), 1e-3))
    throw InputError(std::format("The scan's {} is not a rotation and a finite translation.", name));
}

StreamPoses parse_stream_poses(std::string_view text) {
  constexpr std::array<std::string_view, 4> kNames{"given", "fixed", "refine", "estimate"};
  const auto found = std::ranges::find(kNames, text);
  if (found == kNames.end())
    throw UsageError(std::format("The poses must be given, fixed, refine or estimate, not {}.", excerpt(text)));
  return static_cast<StreamPoses>(found - kNames.begin());
}

std::string_view outcome_name(Outcome outcome) { return kOutcomes.at(static_cast<std::size_t>(outcome)); }

struct StreamFilter::State {
  const Method& method;
  Settings asked;  // with its automatic values still open
  StreamPoses poses;
  ThreadPool& pool;

  Settings settings = asked;
  DataProfile data{.scans = kMaxScans};
  bool knows_sensor = false;
  std::unique_ptr<OnlineGatherer> gatherer;
  std::unique_ptr<Rule> rule;
  std::optional<PoseTracker> tracker;
  std::map<int, Vector3> starts;  // by sensor
  std::deque<ScanPtr> recent;     // for a new gatherer, while the automatic values may still change

  std::array<std::uint64_t, kOutcomes.size()> scans{};  // by outcome
  std::map<int, std::uint64_t> pushed;                  // by sensor
  std::uint64_t points = 0, removed = 0;
  std::uint64_t seen = 0;  // scans with points that the method was given

  /// Starts the method again if that changes a value.
  void choose() {
    Settings chosen = asked;
    if (chosen.any_automatic()) method.choose(chosen, data);
    if (gatherer && chosen.to_json() == settings.to_json()) return;
    settings = std::move(chosen);
    rule = method.rule(settings, data.scans);
    gatherer = method.online_gatherer(settings, pool);
    for (const ScanPtr& scan : recent) gatherer->push(scan);
  }

  void start() {
    gatherer.reset();
    recent.clear();
    starts.clear();
    if (method.has_need(Need::kPoses) && (poses == StreamPoses::kRefined || poses == StreamPoses::kEstimated))
      tracker.emplace(poses == StreamPoses::kRefined ? Tracking::kRefineIfOff : Tracking::kEstimate, pool);
    choose();
  }

  double travel_of(int sensor, const Vector3& origin) {
    return (origin - starts.try_emplace(sensor, origin).first->second).norm();
  }

  Outcome admit(const StreamScan& scan) {
    const bool wants_pose = poses == StreamPoses::kGiven || poses == StreamPoses::kRefined;
    if (wants_pose && !scan.pose && (method.has_need(Need::kPoses) || method.has_need(Need::kFixedSensor)))
      return Outcome::kNoPose;
    if (method.has_need(Need::kBoxes) && !scan.boxes) return Outcome::kNoBoxes;
    if (method.has_need(Need::kFixedSensor) && scan.pose &&
        travel_of(scan.sensor, apply(*scan.pose, scan.sensor_pose.translation())) > DataProfile::kLeastTravel)
      return Outcome::kSensorMoved;
    return Outcome::kFiltered;
  }

  ScanPtr place(StreamScan given) {
    Scan scan{.info = {.pose = given.pose.value_or(Pose::Identity()),
                       .sensor_pose = given.sensor_pose,
                       .sensor = given.sensor,
                       .stamp = given.stamp.value(),
                       .boxes = std::move(given.boxes).value_or(std::vector<Box>())},
              .points = std::move(given.points)};
    measure_points(scan);
    if (tracker) scan.info.pose = tracker->push(scan).pose;
    return std::make_shared<const Scan>(std::move(scan));
  }

  /// Brings the automatic values up to date, before the method sees the scan.
  void adapt_to(const ScanPtr& scan) {
    const auto is_settled = [&] { return knows_sensor && data.sensor_moves(); };
    if (!asked.any_automatic() || is_settled()) return;
    const auto sensor = knows_sensor ? std::nullopt : measure_sensor(*scan);
    const bool moved = data.sensor_moves();
    data.sensor = sensor.value_or(data.sensor);
    data.travel = std::max(data.travel, travel_of(scan->info.sensor, scan->info.origin()));
    knows_sensor = knows_sensor || sensor;
    if (sensor || moved != data.sensor_moves()) choose();
    recent.push_back(scan);
    if (static_cast<double>(recent.size()) > settings.optional("window_size").value_or(0)) recent.pop_front();
    if (is_settled()) recent.clear();
  }
};

StreamFilter::StreamFilter(const StreamOptions& options, ThreadPool& pool) {
  const Method& method = stream_method(options);
  const bool is_fixed = method.has_need(Need::kFixedSensor);
  state_ = std::make_unique<State>(method, make_settings(method, Mode::kOnline, options.request, options.model),
                                   options.poses.value_or(is_fixed ? StreamPoses::kFixed : StreamPoses::kGiven), pool);
  state_->start();
  prepare();
}

StreamFilter::~StreamFilter() = default;

StreamResult StreamFilter::push(StreamScan scan) {
  State& state = *state_;
  if (scan.pose) check_rigid(*scan.pose, "pose");
  check_rigid(scan.sensor_pose, "sensor pose");
  if (scan.sensor < 0 || scan.sensor >= kMostSensors)
    throw InputError(std::format("Sensors are numbered from 0 to {}, not {}.", kMostSensors - 1, scan.sensor));
  if (!std::isfinite(scan.stamp.value_or(0))) throw InputError("The scan's stamp is not finite.");
  scan.stamp = scan.stamp.value_or(kAssumedPeriod * static_cast<double>(state.pushed[scan.sensor]++));

  StreamResult result{.labels = Buffer<Label>(scan.points.size()), .outcome = state.admit(scan)};
  if (result.outcome == Outcome::kFiltered) {
    const ScanPtr placed = state.place(std::move(scan));
    state.adapt_to(placed);
    state.seen += static_cast<std::uint64_t>(placed->info.finite_count > 0);
    state.rule->decide(state.gatherer->push(placed), 0, result.labels);
    result.removed = static_cast<std::size_t>(std::ranges::count(result.labels, Label::kRemoved));
  } else {
    std::ranges::fill(result.labels, Label::kKept);
  }
  ++state.scans.at(static_cast<std::size_t>(result.outcome));
  state.points += result.labels.size();
  state.removed += result.removed;
  return result;
}

void StreamFilter::prepare() { state_->gatherer->prepare(); }

bool StreamFilter::is_about_to_learn() const {
  const State& state = *state_;
  return state.settings.optional("warm_up_frames") == static_cast<double>(state.seen) &&
         !state.gatherer->findings().details.contains("model");
}

void StreamFilter::restart() {
  if (!state_->method.has_need(Need::kFixedSensor)) state_->start();
}

Json StreamFilter::summary() const {
  const State& state = *state_;
  Json passed = Json::object();
  std::uint64_t scans = state.scans.front();
  for (std::size_t i = 1; i < kOutcomes.size(); ++i) {
    passed[kOutcomes[i]] = state.scans[i];
    scans += state.scans[i];
  }
  Findings findings = state.gatherer->findings();
  if (const auto remark = state.method.remark; remark != nullptr && !remark(state.settings).empty())
    findings.warnings.push_back(remark(state.settings));
  Json summary{{"algorithm", state.method.name},
               {"mode", mode_name(Mode::kOnline)},
               {"parameters", state.settings.to_json()},
               {"automatic", state.settings.chosen()},
               {"scans", scans},
               {"passed", passed},
               {"total_points", state.points},
               {"kept_points", state.points - state.removed},
               {"removed_points", state.removed},
               {"removed_ratio",
                static_cast<double>(state.removed) / static_cast<double>(std::max<std::uint64_t>(state.points, 1))},
               {"warnings", findings.warnings}};
  if (!findings.details.empty()) summary["details"] = findings.details;
  return summary;
}

}  // namespace stillmap

#include "native/live/node.h"

#include "core/formats/messages.h"
#include "core/methods/registry.h"

namespace stillmap::live {
namespace {

using Match = PoseBuffer::Match;

StreamOptions with_poses(const Options& options) {
  StreamOptions filter = options.filter;
  const bool has_source = options.has_pose_source();
  if (filter.poses == StreamPoses::kRefined && !has_source)
    throw UsageError("--poses refine needs --fixed-frame or --odometry-topic.");
  if (filter.poses == StreamPoses::kEstimated && has_source)
    throw UsageError("--poses estimate takes the place of --fixed-frame and --odometry-topic.");
  if (options.odometry_topic.empty() && !options.output_odometry_topic.empty())
    throw UsageError("--output-odometry-topic needs --odometry-topic.");
  if (options.odometry_topic.empty() && !options.fixed_frame.empty() && options.lidar_to_base)
    throw UsageError("--lidar-to-base goes with --odometry-topic; with --fixed-frame alone, tf gives the whole pose.");
  filter.poses = filter.poses.value_or(has_source ? StreamPoses::kGiven : StreamPoses::kFixed);
  return filter;
}

bool needs_boxes(const StreamFilter& filter) {
  return find_method(filter.summary()["algorithm"].get<std::string>()).has_need(Need::kBoxes);
}

Clock::time_point after(Clock::time_point start, double seconds) {
  return start + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

bool is_in_other_frame(const BoxMessage* boxes, const ros::Header& cloud) {
  return boxes != nullptr && !boxes->boxes.empty() && !boxes->header.frame.empty() &&
         boxes->header.frame != cloud.frame;
}

}  // namespace

Node::Node(Options options, ThreadPool& pool, Log log)
    : options_(std::move(options)),
      filter_(with_poses(options_), pool),
      uses_boxes_(needs_boxes(filter_)),
      uses_poses_(uses_boxes_ ? !options_.output_odometry_topic.empty() : options_.has_pose_source()),
      topics_(topics_of(options_, uses_boxes_)),
      log_(std::move(log)) {
  if (options_.fixed_frame.starts_with('/')) options_.fixed_frame.erase(0, 1);
}

bool Node::step(Bus& bus, Clock::time_point deadline) {
  for (Message& message : inbox_.take(!waiting_, waiting_ ? std::min(deadline, due(*waiting_)) : deadline)) {
    const Input input = message.input;
    try {
      accept(std::move(message));
    } catch (const InputError& error) {
      reject(input, error);
    }
  }
  finish_learning();
  if (!waiting_ || Clock::now() < due(*waiting_)) return false;

  if (const std::uint64_t dropped = inbox_.clouds().dropped; std::exchange(drops_reported_, dropped) < dropped)
    warn("overload", std::format("Scans come faster than they are filtered: {} dropped so far.", dropped));
  try {
    filter(std::exchange(waiting_, std::nullopt).value(), bus);
  } catch (const InputError& error) {
    reject(Input::kCloud, error);
    return false;
  }
  if (!learning_.valid() && filter_.is_about_to_learn()) start_learning();
  return true;
}

void Node::start_learning() {
  summary_before_learning_ = filter_.summary();
  learning_ = std::async(std::launch::async, [this] { filter_.prepare(); });
}

void Node::finish_learning() {
  if (!learning_.valid() || learning_.wait_for(Clock::duration::zero()) != std::future_status::ready) return;
  learning_.get();
  log_.note("The background is learned.");
}

void Node::accept(Message message) {
  switch (message.input) {
    case Input::kCloud:
      waiting_.emplace(CloudMessage(std::move(message.cdr)), message.received);
      follow_stamp(waiting_->cloud.header().stamp);
      break;
    case Input::kBoxes: {
      const auto read = topics_.find(Input::kBoxes)->type == kDetectionsType ? read_detections : read_box_text;
      boxes_.add(read({message.cdr, ros::Serialisation::kCdr}, options_.skip_invalid), message.received);
      break;
    }
    case Input::kOdometry:
      poses_.add_odometry(std::move(message.cdr));
      break;
    case Input::kTf:
    case Input::kTfStatic:
      poses_.add_transforms(message.cdr, message.input == Input::kTfStatic);
      break;
  }
}

void Node::follow_stamp(Stamp stamp) {
  const double gap = to_seconds(stamp - std::exchange(last_stamp_, stamp).value_or(stamp));
  missing_ += static_cast<std::uint64_t>(std::max(0.0, std::round(gap * options_.expected_rate) - 1));
  if (gap > -1) return;
  filter_.restart();
  warn("time", std::format("Time went back by {:.1f} s, so the earlier scans are forgotten.", -gap));
}

const BoxMessage* Node::boxes_for(const Waiting& scan) const {
  return boxes_.nearest(scan.cloud.header().stamp, scan.received, options_.box_stale_time);
}

Clock::time_point Node::due(const Waiting& scan) const {
  const ros::Header& header = scan.cloud.header();
  const BoxMessage* boxes = boxes_for(scan);
  const bool lacks_pose =
      (uses_poses_ && !poses_.place(header, Match::kExact)) ||
      (is_in_other_frame(boxes, header) && !poses_.transform(boxes->header.frame, header, Match::kExact));
  const bool lacks_boxes = uses_boxes_ && !boxes_.has_reached(header.stamp, scan.received);
  return after(scan.received, std::max(lacks_pose ? options_.tf_timeout : 0, lacks_boxes ? options_.box_timeout : 0));
}

void Node::add_pose(const ros::Header& header, StreamScan& scan) {
  const std::string source = options_.odometry_topic.empty()
                                 ? std::format("transform from {} to {}", excerpt(header.frame), options_.fixed_frame)
                                 : "pose on " + options_.odometry_topic;
  const auto exact = poses_.place(header, Match::kExact);
  const auto placed = exact ? exact : poses_.place(header, Match::kNearest);
  if (!placed) {
    warn("pose", std::format("There is no {} near the stamp {:.3f}, so the scan passes unchanged.", source,
                             to_seconds(header.stamp)));
    return;
  }
  scan.pose = placed->pose;
  scan.sensor_pose = placed->sensor_pose;
  if (!exact) {
    ++nearest_poses_;
    warn("late",
         std::format("No {} came for the scan's own stamp, so the nearest is used: raise --tf-timeout.", source));
  }
  if (placed->assumes_mount && !warned_.contains("mount")) {
    warn("mount", std::format("Nothing joins {} to the odometry's child frame, so they are taken to be the same: "
                              "publish that transform, or give --lidar-to-base.",
                              excerpt(header.frame)));
  }
}

void Node::add_boxes(const Waiting& waiting, StreamScan& scan) {
  const ros::Header& header = waiting.cloud.header();
  const BoxMessage* found = boxes_for(waiting);
  if (found == nullptr) {
    warn("boxes", std::format("No boxes on {} are within {} s of the scan, so it passes unchanged.",
                              options_.objects_topic, options_.box_stale_time));
    return;
  }
  Vector3 origin = waiting.cloud.shift();  // of the points, in the boxes' frame
  if (is_in_other_frame(found, header)) {
    const auto to_boxes = poses_.transform(found->header.frame, header, Match::kNearest);
    if (!to_boxes) {
      warn("box frame", std::format("The boxes are in {} and the scan is in {}, which tf does not join at its "
                                    "stamp, so it passes unchanged.",
                                    excerpt(found->header.frame), excerpt(header.frame)));
      return;
    }
    // Boxes are upright in their own frame, so it is the points that turn.
    for (std::size_t i = 0; i < scan.points.size(); ++i) scan.points.set(i, to_boxes->linear() * scan.points[i]);
    origin = apply(*to_boxes, origin);
  }
  scan.boxes = found->boxes;
  for (Box& box : *scan.boxes) box.center -= origin;
}

StreamResult Node::judge(const Waiting& waiting) {
  const CloudMessage& cloud = waiting.cloud;
  StreamScan scan{.points = cloud.points()};
  if (cloud.header().stamp != 0) scan.stamp = to_seconds(cloud.header().stamp);
  if (uses_boxes_) {
    add_boxes(waiting, scan);
  } else if (uses_poses_) {
    add_pose(cloud.header(), scan);
  } else {
    scan.pose = options_.lidar_to_base.value_or(Pose::Identity());
  }
  if (const Eigen::Translation3d shift(cloud.shift()); scan.pose) {
    scan.pose = *scan.pose * shift;
    scan.sensor_pose = shift.inverse() * scan.sensor_pose;
  }
  StreamResult result = filter_.push(std::move(scan));
  if (result.outcome == Outcome::kSensorMoved)
    warn("moved", "The method needs a fixed sensor, and this one has moved, so the scan passes unchanged.");
  return result;
}

void Node::filter(const Waiting& waiting, Bus& bus) {
  const CloudMessage& cloud = waiting.cloud;
  const StreamResult result = learning_.valid() ? StreamResult() : judge(waiting);
  passed_while_learning_ += static_cast<std::uint64_t>(learning_.valid());
  const bool is_filtered = !learning_.valid() && result.outcome == Outcome::kFiltered;
  bus.publish(Output::kStatic, is_filtered ? cloud.with_only(Label::kKept, result.labels) : cloud.cdr());
  if (!options_.removed_topic.empty()) bus.publish(Output::kMoving, cloud.with_only(Label::kRemoved, result.labels));
  if (!options_.baseline_topic.empty()) bus.publish(Output::kBaseline, cloud.cdr());
  if (!options_.output_odometry_topic.empty()) {
    if (auto odometry = poses_.odometry_at(cloud.header().stamp)) bus.publish(Output::kOdometry, std::move(*odometry));
  }
  latencies_.add(std::chrono::duration<double, std::milli>(Clock::now() - waiting.received).count());
}

void Node::reject(Input input, const std::exception& error) {
  ++malformed_;
  const std::string& topic = topics_.find(input)->topic;
  warn(topic, std::format("Skipped a message on {}: {}", topic, error.what()));
}

void Node::warn(const std::string& kind, const std::string& sentence) {
  const auto now = Clock::now();
  const auto [last, is_first] = warned_.try_emplace(kind, now);
  if (!is_first && now < after(last->second, 5)) return;
  last->second = now;
  log_.warn(sentence);
}

Json Node::summary() const {
  const auto [received, dropped] = inbox_.clouds();
  Json summary = learning_.valid() ? summary_before_learning_ : filter_.summary();
  summary["scans"] = summary["scans"].get<std::uint64_t>() + passed_while_learning_;
  summary["passed"]["learning"] = passed_while_learning_;
  summary.update({{"received", received},
                  {"dropped", dropped},
                  {"missing", missing_},
                  {"malformed", malformed_},
                  {"nearest_poses", nearest_poses_},
                  {"latency_ms", latencies_.to_json()}});
  return summary;
}

}  // namespace stillmap::live

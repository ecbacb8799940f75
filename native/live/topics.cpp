#include "native/live/topics.h"

#include <set>

#include "core/formats/messages.h"
#include "core/formats/text.h"

namespace stillmap::live {
namespace {

constexpr auto kCloudType = "sensor_msgs/msg/PointCloud2";
constexpr auto kCloudHash = "RIHS01_9198cabf7da3796ae6fe19c4cb3bdd3525492988c70522628af5daa124bae2b5";
constexpr auto kOdometryType = "nav_msgs/msg/Odometry";
constexpr auto kOdometryHash = "RIHS01_3cc97dc7fb7502f8714462c526d369e35b603cfc34d946e3f2eda2766dfec6e0";
constexpr auto kTfType = "tf2_msgs/msg/TFMessage";

std::string absolute_topic(const std::string& given) {
  constexpr std::size_t kLongest = 247;
  const std::string name = given.starts_with('/') ? given : '/' + given;
  const auto is_allowed = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '/'; };
  const auto starts_badly = [](char a, unsigned char b) { return a == '/' && (b == '/' || std::isdigit(b) != 0); };
  if (name.size() > kLongest || name.ends_with('/') || !std::ranges::all_of(name, is_allowed) ||
      std::ranges::adjacent_find(name, starts_badly) != name.end()) {
    throw UsageError(std::format(
        "{} is no ROS topic name: each part between slashes has letters, digits and _, and starts with no digit.",
        excerpt(given)));
  }
  return name;
}

std::string objects_type(std::string given) {
  std::ranges::replace(given, '.', '/');
  if (std::ranges::count(given, '/') == 1) given.insert(given.find('/'), "/msg");
  if (given != "std_msgs/msg/String" && given != kDetectionsType)
    throw UsageError("--objects-msg-type must be std_msgs.msg.String or vision_msgs.msg.Detection3DArray.");
  return given;
}

}  // namespace

const Subscription* Topics::find(Input input) const {
  const auto found = std::ranges::find(subscriptions, input, &Subscription::input);
  return found == subscriptions.end() ? nullptr : &*found;
}

Topics topics_of(const Options& options, bool uses_boxes) {
  Topics topics;
  std::set<std::string> used;
  const auto claim = [&](const std::string& given) {
    std::string name = absolute_topic(given);
    if (!used.insert(name).second) throw UsageError(std::format("{} is given for two different topics.", name));
    return name;
  };
  const auto subscribe = [&](Input input, const std::string& topic, const std::string& type) {
    topics.subscriptions.push_back({input, claim(topic), type});
  };
  const auto advertise = [&](Output output, const std::string& topic, const char* type, const char* hash) {
    topics.publications.push_back({output, claim(topic), type, hash});
  };

  subscribe(Input::kCloud, options.cloud_topic, kCloudType);
  if (uses_boxes) subscribe(Input::kBoxes, options.objects_topic, objects_type(options.objects_type));
  if (!options.odometry_topic.empty()) subscribe(Input::kOdometry, options.odometry_topic, kOdometryType);
  if (uses_boxes || options.has_pose_source()) {
    subscribe(Input::kTf, "/tf", kTfType);
    subscribe(Input::kTfStatic, "/tf_static", kTfType);
  }
  advertise(Output::kStatic, options.output_topic, kCloudType, kCloudHash);
  if (!options.removed_topic.empty()) advertise(Output::kMoving, options.removed_topic, kCloudType, kCloudHash);
  if (!options.baseline_topic.empty()) advertise(Output::kBaseline, options.baseline_topic, kCloudType, kCloudHash);
  if (!options.output_odometry_topic.empty())
    advertise(Output::kOdometry, options.output_odometry_topic, kOdometryType, kOdometryHash);
  return topics;
}

}  // namespace stillmap::live

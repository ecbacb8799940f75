#include "core/formats/ros/recording.h"

#include "core/formats/messages.h"

namespace stillmap::ros {
namespace {

constexpr std::string_view kOdometry = "nav_msgs/Odometry";

bool is_tf(std::string_view type) { return type == "tf2_msgs/TFMessage" || type == "tf/tfMessage"; }

void add_pose_message(Recording& recording, const Topic& topic, const MessageReader& message) {
  if (is_tf(topic.type)) {
    for (const StampedPose& transform : read_transforms(message))
      recording.tf.add(transform, topic.name.ends_with("tf_static"));
    return;
  }
  const bool is_odometry = topic.type == kOdometry;
  const auto sample = is_odometry ? read_odometry(message) : read_pose_stamped(message);
  if (!sample) return;
  Recording::PoseTopic& poses = recording.pose_topics[topic.name];
  if (poses.track.size() == 0) poses = {sample->header.frame, sample->child, {}, is_odometry};
  if (sample->header.frame == poses.parent && sample->child == poses.child)
    poses.track.add(sample->header.stamp, sample->pose);
}

}  // namespace

bool Recording::takes(std::string_view type) {
  return is_tf(type) || type == kOdometry || type == "geometry_msgs/PoseStamped" ||
         type == "geometry_msgs/PoseWithCovarianceStamped";
}

void Recording::add(const Topic& topic, Stamp received, std::span<const std::uint8_t> message) {
  if (!takes(topic.type)) {
    blaming(std::format("message {} of {}", clouds.size() + 1, topic.name),
            [&] { clouds.push_back({MessageReader(message, topic.serialisation).header(), received}); });
    return;
  }
  try {
    add_pose_message(*this, topic, {message, topic.serialisation});
  } catch (const InputError&) {
    ++damaged[topic.name];
  }
}

}  // namespace stillmap::ros

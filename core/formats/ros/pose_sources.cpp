#include "core/formats/ros/pose_sources.h"

#include <ranges>

#include "core/formats/messages.h"

namespace stillmap::ros {
namespace {

using Rank = PoseSource::Rank;

PoseSource tf_source(const std::string& frame, const TransformChain& chain, Rank rank) {
  return {.name = "tf:" + frame, .rank = chain.moves() ? rank : Rank::kOnlyIfChosen, .pose_at = [chain](Stamp stamp) {
            return chain.at(stamp);
          }};
}

PoseSource topic_source(const std::string& name, const Recording::PoseTopic& topic, const TransformTree& tf,
                        const std::string& frame) {
  PoseSource source{.name = name, .in_map_frame = frame == topic.parent || tf.is_above(frame, topic.parent)};
  const auto mount = source.in_map_frame ? tf.chain(frame, topic.parent) : tf.chain(topic.child, frame);
  if (!mount) {
    source.assumption =
        std::format("Nothing in tf joins the clouds' frame {} to {}, so its poses are taken as the sensor's.",
                    excerpt(frame), name);
  }
  if (topic.is_odometry) source.rank = mount ? Rank::kOdometry : Rank::kUnmountedOdometry;
  if (topic.is_odometry && source.in_map_frame) source.rank = Rank::kOfRegisteredClouds;
  source.pose_at = [&track = topic.track, chain = mount.value_or(TransformChain()),
                    in_map_frame = source.in_map_frame](Stamp stamp) -> std::optional<Pose> {
    const std::optional<Pose> body = track.at(stamp);
    const std::optional<Pose> link = chain.at(stamp);
    if (!body || !link) return std::nullopt;
    return in_map_frame ? *link * *body : *body * *link;
  };
  return source;
}

}  // namespace

std::vector<PoseSource> find_pose_sources(const Recording& recording, const std::string& frame) {
  const TransformTree& tf = recording.tf;
  std::vector<PoseSource> sources;
  const std::vector<std::string> above = tf.frames_above(frame);
  for (const std::string& target : above | std::views::reverse) {
    // In ROS's conventions, z is not up in `earth`, and the base frames travel with the vehicle.
    const bool is_map = target != "earth" && !target.contains("base_");
    sources.push_back(tf_source(target, *tf.chain(target, frame), is_map ? Rank::kTf : Rank::kOnlyIfChosen));
  }

  std::vector<const std::pair<const std::string, Recording::PoseTopic>*> topics;
  topics.reserve(recording.pose_topics.size());
  for (const auto& topic : recording.pose_topics) topics.push_back(&topic);
  std::ranges::stable_sort(topics, std::greater(), [](const auto* topic) { return topic->second.track.size(); });
  for (const auto* topic : topics) sources.push_back(topic_source(topic->first, topic->second, tf, frame));

  if (const std::string body = "base_link"; tf.is_above(frame, body) && tf.chain(frame, body)->moves()) {
    sources.push_back(tf_source(body, *tf.chain(frame, body), Rank::kOfRegisteredClouds));
    sources.back().in_map_frame = true;
  }
  return sources;
}

}  // namespace stillmap::ros

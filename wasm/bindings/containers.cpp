// What the worker's codecs and bag readers ask of the core; wasm/src/worker/container-bindings.ts gives the types.
#include <emscripten/bind.h>

#include "core/formats/clouds/cloud_format.h"
#include "core/formats/containers/laz.h"
#include "core/formats/messages.h"
#include "core/formats/poses/pose_file.h"
#include "core/formats/ros/message_file.h"
#include "core/formats/ros/recorded_scans.h"
#include "wasm/bindings/job.h"

namespace stillmap::bindings {
namespace {

Task<val> laz_plan(std::string path, val file) {
  const LazPlan plan = blaming(path, [&] { return plan_laz(copy_bytes(file)); });
  val object = to_object({{"points", plan.points},
                          {"record_bytes", plan.record_bytes},
                          {"first_chunk", plan.first_chunk},
                          {"chunk_table", plan.chunk_table}});
  object.set("head", to_typed_array(plan.head));
  object.set("tail", to_typed_array(plan.tail));
  co_return object;
}

Task<val> record_messages(ros::Recording* recording, std::string path, val topics, val messages) {
  std::vector<ros::Topic> known;
  for (const Json& topic : to_json(topics)) {
    known.push_back({topic.at("name"), topic.at("type"),
                     topic.at("encoding") == "cdr" ? ros::Serialisation::kCdr : ros::Serialisation::kRos1});
  }
  blaming(path, [&] {
    for (const val& message : messages)
      recording->add(known.at(message["topic"].as<std::size_t>()), message["time"].as<Stamp>(),
                     copy_bytes(message["data"]));
  });
  co_return val::undefined();
}

Task<val> place_recording(ros::Recording* recording, std::string path, std::string pose_source) {
  const auto scans = blaming(path, [&] { return ros::place_recorded_scans(*recording, pose_source); });
  co_return to_object({{"pose_sources", scans.pose_sources},
                       {"pose_source", scans.pose_source},
                       {"in_map_frame", scans.in_map_frame},
                       {"clouds", scans.clouds},
                       {"poses", scans.poses},
                       {"times", scans.times},
                       {"warnings", scans.warnings}});
}

Task<val> to_pcd(std::string path, val file, std::string pose_row) {
  const Pose viewpoint = pose_row.empty() ? Pose::Identity() : read_pose_table(pose_row, "kitti").poses.front();
  co_return to_typed_array(
      blaming(path, [&] { return ros::as_pcd(format_to_read(path).read(copy_bytes(file)), viewpoint); }));
}

bool gives_poses(const std::string& type) { return ros::Recording::takes(type); }

}  // namespace

EMSCRIPTEN_BINDINGS(containers) {
  using emscripten::function;
  emscripten::class_<ros::Recording>("Recording").constructor();
  function("planLaz", &AsJob<laz_plan>::start);
  function("givesPoses", &gives_poses);
  function("record", &AsJob<record_messages>::start, emscripten::allow_raw_pointers());
  function("placeRecording", &AsJob<place_recording>::start, emscripten::allow_raw_pointers());
  function("toPcd", &AsJob<to_pcd>::start);
}

}  // namespace stillmap::bindings

#include "core/session/opening/recognition.h"

#include "core/base/counted.h"

namespace stillmap {
namespace {

std::string say_scans(const ScenePlan& plan, bool in_map_frame, bool has_poses) {
  const std::size_t count = plan.scans.size();
  const bool is_merged = count == 1 && !plan.missing.empty() && !plan.has_boxes;
  std::string phrase = counted(count, is_merged ? "cloud" : plan.noun);
  if (plan.sensors.size() > 1) phrase += std::format(" from {} sensors", plan.sensors.size());
  if (!plan.stored_frame.empty()) return std::format("{} in the {} frame", phrase, plan.stored_frame);
  if (is_merged || !has_poses) return phrase;
  return std::format("{} in the {} frame", phrase, in_map_frame ? "map" : "sensor");
}

std::string say_poses(const ScenePlan& plan, bool has_poses) {
  if (plan.pose_rows > 0) {
    return std::format("{} of {} used{}{}", with_commas(plan.scans.size()), counted(plan.pose_rows, "pose"),
                       plan.posed_by.empty() ? "" : ", ", plan.posed_by);
  }
  if (!plan.posed_by.empty()) return plan.posed_by;
  return has_poses && plan.scans.size() > 1 ? "poses from VIEWPOINT" : "no poses";
}

std::string say_truth(const ScenePlan& plan) {
  if (plan.truth == "boxes") return "; ground truth from the boxes that move";
  if (plan.truth == "gt-cloud") return "; ground truth from gt_cloud.pcd";
  return plan.truth.empty() ? "" : "; ground truth from .label files";
}

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

}  // namespace

Json describe_recognition(const ScenePlan& plan, bool in_map_frame, bool has_poses) {
  std::size_t boxes = 0;
  for (const PlannedScan& scan : plan.scans) boxes += scan.boxes.size();
  const std::string sentence =
      std::format("{}{}: {}; {}{}{}", plan.name, plan.sequence.empty() ? "" : " " + plan.sequence,
                  say_scans(plan, in_map_frame, has_poses), say_poses(plan, has_poses),
                  plan.has_boxes ? "; " + counted(boxes, "box") : "", say_truth(plan));
  return {{"recognised", sentence},        {"missing", or_null(plan.missing)},
          {"layouts", plan.layouts},       {"pose_file", or_null(plan.pose_file)},
          {"pose_files", plan.pose_files}, {"sequence", or_null(plan.sequence)},
          {"sequences", plan.sequences},   {"boxes", boxes},
          {"truth", or_null(plan.truth)}};
}

}  // namespace stillmap

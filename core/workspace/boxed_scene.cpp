#include "core/workspace/boxed_scene.h"

#include <format>

#include "core/base/error.h"
#include "core/cloud/coordinates.h"
#include "core/workspace/description.h"

namespace stillmap {
namespace {

Task<std::vector<Points>> copy_points(Sequence& sequence, std::vector<std::size_t> indices) {
  std::vector<Points> points;
  for (const ScanPtr& scan : co_await sequence.fetch(std::move(indices))) points.push_back(scan->points);
  co_return points;
}

/// Stored less local coordinates.
Vector3 stored_shift(const Scene& scene, std::size_t scan) {
  return scene.sources().empty() ? Vector3::Zero() : scene.sources()[scan].shift;
}

}  // namespace

BoxedScene::BoxedScene(Scene& base, const BoxEdits& edits)
    : base_(base),
      map_([&base](std::vector<std::size_t> indices) { return copy_points(base.map(), std::move(indices)); }, 0) {
  const std::vector<ScanInfo>& infos = base.map().infos();
  if (!edits.empty() && edits.rbegin()->first >= infos.size()) {
    throw UsageError(
        std::format("There are boxes for scan {}, but the scene has {} scans.", edits.rbegin()->first, infos.size()));
  }
  for (std::size_t scan = 0; scan < infos.size(); ++scan) {
    ScanInfo info = infos[scan];
    if (const auto edit = edits.find(scan); edit != edits.end()) {
      info.boxes = edit->second;
      for (Box& box : info.boxes) box.center -= stored_shift(base, scan);
    }
    map_.append({.info = std::move(info)});
  }
}

Json describe_boxes(Scene& scene) {
  Json scans = Json::array();
  for (const ScanInfo& scan : scene.map().infos()) {
    const Vector3 shift = stored_shift(scene, scans.size());
    Json boxes = Json::array();
    for (const Box& box : scan.boxes) {
      Json entry{{"center", coordinates(box.center + shift)}, {"size", coordinates(box.size)}, {"yaw", box.yaw}};
      if (!box.label.empty()) entry["label"] = box.label;
      if (!box.track.empty()) entry["track"] = box.track;
      boxes.push_back(std::move(entry));
    }
    const Pose pose = scan.pose * Eigen::Translation3d(-shift);
    scans.push_back({{"pose", std::vector(pose.data(), pose.data() + 16)}, {"boxes", std::move(boxes)}});
  }
  return scans;
}

}  // namespace stillmap

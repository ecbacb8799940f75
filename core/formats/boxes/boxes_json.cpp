#include <algorithm>
#include <cmath>

#include "core/formats/boxes/boxes.h"
#include "core/formats/json_values.h"
#include "core/formats/messages.h"
#include "core/formats/poses/rigid.h"

namespace stillmap {
namespace {

std::optional<Vector3> centre_of(const Json* box) {
  if (const Json* centre = member(box, "center")) return vector_in(centre);
  for (const Json* value : {box, member(box, "position"), member(member(box, "pose"), "position")}) {
    if (auto centre = vector_in(value); centre && box->is_object()) return centre;
  }
  return std::nullopt;
}

std::optional<Vector3> size_of(const Json* box) {
  std::vector<std::optional<Vector3>> candidates;
  for (const char* key : {"size", "dimensions", "extent", "bbox", "box"})
    candidates.push_back(vector_in(member(box, key)));
  for (const Names& keys : {Names{"length", "width", "height"}, Names{"l", "w", "h"}}) {
    if (const auto v = numbers_under(box, keys); !v.empty()) candidates.emplace_back(Vector3(v[0], v[1], v[2]));
  }
  for (const char* key : {"shape", "scale", "lwh"}) candidates.push_back(vector_in(member(box, key)));
  const auto found = std::ranges::find_if(candidates, [](const auto& size) { return size && size->minCoeff() > 0; });
  return found == candidates.end() ? std::nullopt : *found;
}

template <class T>
T usable(const std::optional<T>& value, std::string_view key) {
  if (!value) throw InputError(std::format("its \"{}\" is not a usable rotation.", key));
  return *value;
}

double quaternion_yaw(const Json* value, std::string_view key) {
  return yaw_of(rotation_of(usable(quaternion_in(value), key)));
}

double rotation_yaw(const Json* rotation, const std::string& order) {
  if (rotation->is_array() && rotation->size() == 4) {
    const Eigen::Quaterniond q = usable(quaternion_in(rotation), "rotation");
    if (order == "xyzw") return yaw_of(rotation_of(q));
    if (order == "wxyz") return yaw_of(rotation_of({q.x(), q.y(), q.z(), q.w()}));
    throw InputError(
        R"(its "rotation" is four numbers, which could start or end with w; add a "rotation_order" of wxyz or xyzw.)");
  }
  if (member(rotation, "w") != nullptr) return quaternion_yaw(rotation, "rotation");
  for (const char* key : {"yaw", "z"}) {
    if (const Json* angle = member(rotation, key)) return usable(number_in(angle), "rotation");
  }
  return usable(vector_in(rotation), "rotation").z();
}

double yaw_in(const Json* box) {
  if (const Json* angle = member(box, "yaw")) return usable(number_in(angle), "yaw");
  if (const Json* angle = member(box, "yaw_deg")) return usable(number_in(angle), "yaw_deg") * kDegree;
  if (const Json* angle = member(box, "heading")) return usable(number_in(angle), "heading");
  if (const Json* angle = member(box, "heading_deg")) return usable(number_in(angle), "heading_deg") * kDegree;
  if (const Json* turn = member(box, "orientation")) return quaternion_yaw(turn, "orientation");
  if (const Json* turn = member(box, "rotation")) return rotation_yaw(turn, text_in(member(box, "rotation_order")));
  if (const Json* angles = member(box, "rpy")) return usable(vector_in(angles), "rpy").z();
  if (const Json* turn = member(member(box, "pose"), "orientation")) return quaternion_yaw(turn, "pose.orientation");
  return 0;
}

Box parse_box(const Json* value) {
  // SUSTechPOINTS puts the position, scale and Euler rotation under "psr".
  const Json* psr = member(value, "psr");
  const Json* shape = psr != nullptr ? psr : value;
  const auto centre = centre_of(shape);
  if (!centre) throw InputError("it has no \"center\" of three numbers.");
  const auto size = size_of(shape);
  if (!size) throw InputError("it has no \"size\" of three positive numbers.");
  Box box{.center = *centre, .size = *size, .yaw = yaw_in(shape)};
  box.label = text_in(member(value, psr != nullptr ? "obj_type" : "label"));
  if (const Json* track = member(value, psr != nullptr ? "obj_id" : "track"); track != nullptr && track->is_primitive())
    box.track = track->is_string() ? track->get<std::string>() : track->dump();
  return box;
}

/// A `frame` that is no number is a coordinate frame's name, as in ROS.
std::optional<std::uint64_t> frame_of(const Json* box) {
  const auto frame = number_in(member(box, "frame"));
  if (!frame) return std::nullopt;
  if (*frame < 0 || *frame > 1e15 || *frame != std::floor(*frame))
    throw InputError("its \"frame\" is not a scan's index.");
  return static_cast<std::uint64_t>(*frame);
}

/// The list that a payload is or holds. Null if it is a single box.
const Json* list_in(const Json* payload) {
  for (const Json* list : {payload, member(payload, "objects"), member(payload, "detections"), member(payload, "boxes"),
                           member(payload, "targets"), member(payload, "results")}) {
    if (list != nullptr && list->is_array()) return list;
  }
  return nullptr;
}

bool is_map_of_frames(const Json& top) {
  if (!top.is_object() || list_in(&top) != nullptr || centre_of(&top) || size_of(&top) || top.contains("psr"))
    return false;
  return std::ranges::all_of(top, [](const Json& payload) {
    return payload.is_null() || payload.is_object() ||
           (payload.is_array() && (payload.empty() || payload[0].is_object()));
  });
}

/// `frame` is null outside a map of frames.
void add_payload(const Json& payload, const std::string* frame, bool skip_invalid, BoxFile& boxes) {
  std::size_t number = 0;
  const auto add = [&](const Json& value) {
    const std::string place = std::format("box {}{}", ++number, frame != nullptr ? " of " + excerpt(*frame) : "");
    boxes.attempt(skip_invalid, [&] {
      Box box = blaming(place, [&] { return parse_box(&value); });
      if (frame != nullptr) {
        boxes.by_name[*frame].push_back(std::move(box));
      } else if (const auto index = blaming(place, [&] { return frame_of(&value); })) {
        boxes.by_number[*index].push_back(std::move(box));
      } else {
        boxes.unassigned.push_back(std::move(box));
      }
    });
  };
  if (const Json* list = list_in(&payload)) {
    std::ranges::for_each(*list, add);
  } else if (!payload.empty()) {
    add(payload);
  }
}

}  // namespace

BoxFile read_json_boxes(std::span<const std::uint8_t> file, bool skip_invalid) {
  const Json top = parse_json(file);
  if (!top.is_structured()) throw InputError("the JSON is neither a box nor a list of boxes.");
  BoxFile boxes;
  if (is_map_of_frames(top)) {
    for (const auto& [frame, payload] : top.items()) add_payload(payload, &frame, skip_invalid, boxes);
  } else {
    add_payload(top, nullptr, skip_invalid, boxes);
  }
  return boxes;
}

}  // namespace stillmap

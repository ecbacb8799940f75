#include "core/formats/layouts/manifest.h"

#include "core/formats/json_values.h"
#include "core/formats/messages.h"
#include "core/formats/poses/rigid.h"

namespace stillmap {
namespace {

constexpr double kOrthonormalWithin = 2e-5;

Vector3 required_vector(const Json* value, std::string_view key) {
  const auto vector = vector_in(value);
  if (!vector) throw InputError(std::format("{} must be three finite numbers.", key));
  return *vector;
}

Eigen::Matrix3d parse_rotation(const Json* pose) {
  const Json* quaternion = member(pose, "quaternion_xyzw");
  const Json* rows = member(pose, "rotation");
  if ((quaternion == nullptr) == (rows == nullptr))
    throw InputError("the pose needs exactly one of quaternion_xyzw and rotation.");
  if (quaternion != nullptr) {
    const auto turn = quaternion_in(quaternion);
    if (!turn) throw InputError("quaternion_xyzw must be four finite numbers.");
    return rotation_of(*turn);
  }
  if (!rows->is_array() || rows->size() != 3) throw InputError("rotation must be a 3 x 3 matrix.");
  Eigen::Matrix3d matrix;
  for (int row = 0; row < 3; ++row) matrix.row(row) = required_vector(&rows->at(row), "each row of rotation");
  if (!is_rotation(matrix, kOrthonormalWithin)) throw InputError("rotation must be orthonormal, with determinant 1.");
  return matrix;
}

Manifest::Frame parse_frame(const Json* entry) {
  const Json* cloud = member(entry, "cloud");
  if (cloud == nullptr || !cloud->is_string() || cloud->get_ref<const std::string&>().empty())
    throw InputError("cloud must be a path.");
  const Json* pose = member(entry, "pose");
  const Json* origin = member(entry, "sensor_origin");
  if ((pose == nullptr) == (origin == nullptr)) throw InputError("it needs exactly one of pose and sensor_origin.");

  Manifest::Frame frame{.cloud = cloud->get<std::string>(), .in_map_frame = origin != nullptr};
  if (frame.in_map_frame) {
    frame.pose.translation() = required_vector(origin, "sensor_origin");
  } else {
    frame.pose = parse_pose(pose);
  }
  return frame;
}

}  // namespace

Pose parse_pose(const Json* pose) {
  Pose parsed = Pose::Identity();
  parsed.translation() = required_vector(member(pose, "translation"), "translation");
  parsed.linear() = parse_rotation(pose);
  return parsed;
}

Manifest read_manifest(std::span<const std::uint8_t> file, bool allow_undeskewed) {
  const Json top = parse_json(file);
  const Json* frames = member(&top, "frames");
  if (frames == nullptr || !frames->is_array() || frames->empty())
    throw InputError("a scan manifest needs a list of frames that is not empty.");
  const Json* profile = member(&top, "sensor_profile");
  const Json* deskewed = member(profile, "deskewed");
  if (deskewed == nullptr || !deskewed->is_boolean())
    throw InputError("sensor_profile.deskewed must be true or false.");

  Manifest manifest{.sensor_profile = Json::object(), .deskewed = deskewed->get<bool>()};
  if (!manifest.deskewed && !allow_undeskewed)
    throw InputError("sensor_profile.deskewed is false; deskew the scans, or accept them with --allow-undeskewed.");
  for (const auto& [key, value] : profile->items()) {
    if (value.is_primitive()) manifest.sensor_profile[key] = value;
  }
  for (const Json& entry : *frames) {
    const std::string place = std::format("frame {}", manifest.frames.size());
    manifest.frames.push_back(blaming(place, [&] { return parse_frame(&entry); }));
  }
  return manifest;
}

}  // namespace stillmap

#include <algorithm>
#include <numbers>

#include "core/formats/poses/pose_columns.h"
#include "core/formats/poses/pose_file.h"
#include "core/formats/poses/rigid.h"

namespace stillmap {
namespace {

constexpr double kHalfTurn = std::numbers::pi + 1e-3;  // with room for rounding

Pose rigid_or_refuse(const TextTable& table, std::span<const double> values) {
  if (const auto pose = pose_of_matrix(values)) return *pose;
  table.refuse("is not a rigid pose: its matrix is scaled, mirrored or not in row-major order");
}

/// Three rows of four to a pose, each three with or without a last row of 0 0 0 1.
PoseFile read_blocks(TextTable& table) {
  PoseFile blocks{.format = "4 x 4 blocks"};
  std::vector<double> values;
  bool may_end_block = false;
  do {
    table.check_width(4);
    for (std::size_t i = 0; i < 4; ++i) values.push_back(table.finite_number(i));
    if (std::exchange(may_end_block, false) && Vector3(values.data()).isZero(1e-5)) {
      if (std::abs(values[3] - 1) > 1e-5) table.refuse("ends a matrix, but is not 0 0 0 1");
      values.clear();
    } else if (values.size() == 12) {
      blocks.poses.push_back(rigid_or_refuse(table, values));
      values.clear();
      may_end_block = true;
    }
  } while (table.next_row());
  if (!values.empty()) throw InputError("the file ends inside a matrix.");
  return blocks;
}

/// A rotation vector is no longer than half a turn, and radians stay within a whole one.
PoseColumns::Rotation meaning_of_logged(std::span<const Vector3> angles) {
  if (std::ranges::any_of(angles, [](const Vector3& a) { return a.cwiseAbs().maxCoeff() > 2 * kHalfTurn; }))
    return PoseColumns::kEulerDegrees;
  const bool is_vector = std::ranges::all_of(angles, [](const Vector3& a) { return a.norm() <= kHalfTurn; });
  return is_vector ? PoseColumns::kLogged : PoseColumns::kEuler;
}

void turn_poses(std::vector<Pose>& poses, std::span<const Vector3> angles, PoseColumns::Rotation kind) {
  if (kind == PoseColumns::kLogged) kind = meaning_of_logged(angles);
  const double unit = kind == PoseColumns::kEulerDegrees ? kDegree : 1;
  for (std::size_t i = 0; i < angles.size(); ++i) {
    poses[i].linear() = kind == PoseColumns::kLogged
                            ? Eigen::AngleAxisd(angles[i].norm(), angles[i].normalized()).toRotationMatrix()
                            : rotation_of_euler(unit * angles[i]);
  }
}

/// Small whole numbers may count scans. 0, 1, 2... is what tools write when they have no clock.
void add_times(PoseFile& trajectory, const std::vector<std::string>& times) {
  constexpr Stamp kLargestId = 100'000'000;
  trajectory.stamps = parse_stamps(times);
  bool only_counts = true;
  for (const Stamp stamp : trajectory.stamps) {
    if (stamp < 0 || stamp % kSecond != 0 || stamp / kSecond > kLargestId) {
      trajectory.ids.clear();
      return;
    }
    only_counts = only_counts && std::cmp_equal(stamp / kSecond, trajectory.ids.size());
    trajectory.ids.push_back(static_cast<std::uint64_t>(stamp / kSecond));
  }
  if (only_counts) trajectory.stamps.clear();
}

/// `is_stated` says that a header gave the columns, so that a quaternion's length is not needed as a check.
PoseFile read_rows(TextTable& table, const PoseColumns& columns, std::size_t width, bool is_stated) {
  PoseFile trajectory{.format = std::string(columns.title)};
  std::vector<std::string> times;
  std::vector<Vector3> angles;
  std::vector<double> v(columns.values.size());
  do {
    table.check_width(width);
    for (std::size_t i = 0; i < v.size(); ++i) v[i] = table.finite_number(columns.values[i]);
    if (columns.time) {
      const double time = table.finite_number(*columns.time);
      times.push_back(columns.nanoseconds ? join_stamp(time, table.finite_number(*columns.nanoseconds))
                                          : std::string(table.cell(*columns.time)));
    }
    if (columns.rotation == PoseColumns::kMatrix) {
      trajectory.poses.push_back(rigid_or_refuse(table, v));
    } else if (columns.rotation == PoseColumns::kQuaternion) {
      const Eigen::Quaterniond turn(v[6], v[3], v[4], v[5]);
      if (!std::isnormal(turn.norm()) || (!is_stated && std::abs(turn.norm() - 1) > 0.02))
        table.refuse(
            std::format("has a quaternion of length {:.3g}, not 1, if read as {}", turn.norm(), columns.title));
      trajectory.poses.push_back(pose_of(Vector3(v.data()), rotation_of(turn)));
    } else {
      angles.emplace_back(&v[3]);
      if (columns.rotation == PoseColumns::kEuler && angles.back().cwiseAbs().maxCoeff() > 2 * kHalfTurn)
        table.refuse("has an angle too large for radians; name degrees roll_deg, pitch_deg and yaw_deg");
      trajectory.poses.emplace_back(Eigen::Translation3d(Vector3(v.data())));
    }
  } while (table.next_row());
  turn_poses(trajectory.poses, angles, columns.rotation);
  add_times(trajectory, times);
  return trajectory;
}

}  // namespace

PoseFile read_pose_table(std::string_view text, std::string_view format) {
  TextTable table(text);
  const auto named = named_pose_columns(table);
  if (!table.next_row()) throw InputError("the file holds no poses.");
  if (named) return read_rows(table, *named, table.header().size(), true);
  if (table.width() == 4 && (format.empty() || format == "kitti")) return read_blocks(table);
  const PoseColumns columns = unnamed_pose_columns(table, format);
  const std::size_t needed = std::ranges::max(columns.values) + 1;
  if (table.width() != needed && columns.rotation != PoseColumns::kLogged)
    table.refuse(std::format("has {}, but {} takes {}", counted(table.width(), "value"), columns.title, needed));
  return read_rows(table, columns, table.width(), false);
}

}  // namespace stillmap

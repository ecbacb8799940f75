#include "core/formats/poses/pose_columns.h"

#include <algorithm>
#include <cmath>

#include "core/base/index_range.h"
#include "core/formats/messages.h"
#include "core/formats/poses/pose_file.h"

namespace stillmap {
namespace {

// What comes before x, y, z or w in the headers of scripts, `rostopic echo -p`, EuRoC and Argoverse 2.
constexpr std::string_view kPositionPrefixes =
    "t p t_ p_ pos_ pose_ position_ translation_ pose_position_ pose_pose_position_ field_pose_position_ "
    "field_pose_pose_position_ p_rs_r_";
constexpr std::string_view kQuaternionPrefixes =
    "q r o q_ quat_ quaternion_ rot_ rotation_ orientation_ pose_orientation_ pose_pose_orientation_ "
    "field_pose_orientation_ field_pose_pose_orientation_ q_rs_";

std::vector<std::string> spellings(std::string_view prefixes, char axis) {
  std::vector<std::string> all;
  for (const std::string_view prefix : words(prefixes)) all.push_back(std::string(prefix) + axis);
  return all;
}

/// Appends the columns with these titles, if all are there.
bool add_columns(const TextTable& table, const std::vector<std::string>& titles, std::vector<std::size_t>& columns) {
  if (!std::ranges::all_of(titles, [&](const std::string& title) { return table.column({title}).has_value(); }))
    return false;
  for (const std::string& title : titles) columns.push_back(table.column({title}).value());
  return true;
}

std::optional<PoseColumns::Rotation> add_rotation(const TextTable& table, std::vector<std::size_t>& columns) {
  for (const std::string_view word : words(kQuaternionPrefixes)) {
    const std::string prefix(word);
    if (add_columns(table, {prefix + 'x', prefix + 'y', prefix + 'z', prefix + 'w'}, columns))
      return PoseColumns::kQuaternion;
  }
  if (add_columns(table, {"roll_deg", "pitch_deg", "yaw_deg"}, columns)) return PoseColumns::kEulerDegrees;
  if (add_columns(table, {"roll", "pitch", "yaw"}, columns)) return PoseColumns::kEuler;
  return std::nullopt;
}

PoseColumns matrix_columns(const TextTable& table) {
  const std::size_t width = table.width();
  if (width != 12 && width != 13 && width != 16 && width != 17) {
    table.refuse(std::format(
        "has {}, but a pose is the 12 or 16 of a matrix, the 8 of t x y z qx qy qz qw, or named in a header",
        counted(width, "value")));
  }
  const std::size_t first = width % 4;
  PoseColumns columns{.title = "matrix", .values = IndexRange{first, width}.indices()};
  if (first == 1) columns.time = 0;
  return columns;
}

/// Seven values do not say where w is, unless they start at the identity, as a SLAM run does.
std::string_view order_of_seven(TextTable& table) {
  constexpr double kNearOne = 0.99;
  if (std::abs(table.finite_number(3)) > kNearOne) return "wxyz";
  if (std::abs(table.finite_number(6)) > kNearOne) return "xyzw";
  table.refuse(
      "has a quaternion that could start or end with w; add a header, or give wxyz or xyzw as the pose format");
}

}  // namespace

std::optional<PoseColumns> named_pose_columns(TextTable& table) {
  const std::array axes{spellings(kPositionPrefixes, 'x'), spellings(kPositionPrefixes, 'y'),
                        spellings(kPositionPrefixes, 'z')};
  std::array position{Names{"x"}, Names{"y"}, Names{"z"}};
  for (std::size_t i = 0; i < 3; ++i) position[i].insert(position[i].end(), axes[i].begin(), axes[i].end());
  if (!table.find_header(position)) return std::nullopt;

  PoseColumns columns{.title = "named columns"};
  for (const Names& names : position) columns.values.push_back(table.column(names).value());
  const auto rotation = add_rotation(table, columns.values);
  if (!rotation) return std::nullopt;
  columns.rotation = *rotation;
  columns.time =
      table.column(words("field_header_stamp timestamp timestamp_ns timestamp_s time_stamp stamp time time_s "
                         "t t_s sec secs seconds frame index id"));
  columns.nanoseconds = columns.time ? table.column(words("nsec nsecs nanosec nanoseconds")) : std::nullopt;
  return columns;
}

PoseColumns unnamed_pose_columns(TextTable& table, std::string_view format) {
  const std::size_t width = table.width();
  if (format.empty() && (width == 7 || width == 8)) {
    const auto& header = table.header();
    const auto has_w = [](const std::string& title) { return lower_case(title).contains('w'); };
    if (header.size() == width && !has_w(header.back()) &&
        (has_w(header[width - 4]) || header[width - 4].ends_with('0')))
      throw InputError("the header seems to put w first; name the columns x, y, z, qx, qy, qz and qw.");
    format = width == 8 ? "tum" : order_of_seven(table);
  }
  if (format.empty() || format == "kitti") return matrix_columns(table);
  if (format == "tum" || (format == "fast-lio" && width == 8))
    return {"TUM", PoseColumns::kQuaternion, {1, 2, 3, 4, 5, 6, 7}, 0};
  if (format == "tum-wxyz") return {"t x y z qw qx qy qz", PoseColumns::kQuaternion, {1, 2, 3, 5, 6, 7, 4}, 0};
  if (format == "xyzw") return {"x y z qx qy qz qw", PoseColumns::kQuaternion, {0, 1, 2, 3, 4, 5, 6}};
  if (format == "wxyz") return {"x y z qw qx qy qz", PoseColumns::kQuaternion, {0, 1, 2, 4, 5, 6, 3}};
  if (format == "fast-lio") return {"FAST-LIO log", PoseColumns::kLogged, {4, 5, 6, 1, 2, 3}, 0};
  throw UsageError(std::format("There is no pose format {}; use one of {}.", excerpt(format), kPoseFormats));
}

}  // namespace stillmap

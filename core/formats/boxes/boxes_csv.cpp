#include <algorithm>
#include <cmath>
#include <utility>

#include "core/formats/boxes/boxes.h"
#include "core/formats/messages.h"
#include "core/formats/poses/rigid.h"
#include "core/formats/text_table.h"

namespace stillmap {
namespace {

struct BoxColumns {
  std::array<std::size_t, 6> centre_and_size{};
  std::optional<std::size_t> yaw_degrees, yaw, label, track, frame, stamp;
  std::vector<std::size_t> quaternion;  // w, x, y, z
};

BoxColumns find_columns(TextTable& table) {
  const std::array required{Names{"x", "cx", "center_x", "px", "pose_x", "tx"},
                            Names{"y", "cy", "center_y", "py", "pose_y", "ty"},
                            Names{"z", "cz", "center_z", "pz", "pose_z", "tz"},
                            Names{"length", "size_x", "l", "dx"},
                            Names{"width", "size_y", "w", "dy"},
                            Names{"height", "size_z", "h", "dz"}};
  table.find_header(required);
  if (table.header().empty()) throw InputError("there is no header row that names x, y, z, length, width and height.");
  BoxColumns columns{.yaw_degrees = table.column({"yaw_deg", "heading_deg"}),
                     .yaw = table.column({"yaw", "heading", "theta", "rz"}),
                     .label = table.column({"label", "category", "class"}),
                     .track = table.column({"track", "track_id", "track_uuid"}),
                     .frame = table.column({"frame", "frame_index"}),
                     .stamp = table.column({"timestamp_ns"})};
  for (const std::string_view part : {"qw", "qx", "qy", "qz"}) {
    if (const auto column = table.column({part})) columns.quaternion.push_back(*column);
  }
  for (std::size_t i = 0; i < required.size(); ++i) {
    const auto column = table.column(required[i]);
    if (!column) throw InputError(std::format("the header has no column for {}.", required[i].front()));
    columns.centre_and_size[i] = *column;
  }
  for (const std::string& title : table.header()) {
    if (!columns.yaw && !columns.yaw_degrees && lower_case(title).starts_with("yaw") &&
        !lower_case(title).contains("rate"))
      throw InputError(std::format("the column {} must be named yaw, for radians, or yaw_deg.", excerpt(title)));
  }
  return columns;
}

std::vector<Box>& boxes_of_frame(TextTable& table, const BoxColumns& columns, BoxFile& boxes) {
  if (!columns.frame && !columns.stamp) return boxes.unassigned;
  if (!columns.frame) {
    const auto stamp = parse_count(table.cell(*columns.stamp));
    if (!stamp || !std::in_range<Stamp>(*stamp)) table.refuse("has a timestamp_ns that is not written out in full");
    return boxes.by_stamp[static_cast<Stamp>(*stamp)];
  }
  const std::size_t column = *columns.frame;
  if (const auto exact = parse_count(table.cell(column))) return boxes.by_number[*exact];
  if (!table.is_number(column) && !table.cell(column).empty()) return boxes.by_name[table.text(column)];
  const double frame = table.finite_number(column);
  if (frame < 0 || frame > 1e15 || frame != std::floor(frame)) table.refuse("has a frame that is not a scan's index");
  return boxes.by_number[static_cast<std::uint64_t>(frame)];
}

void add_row(TextTable& table, const BoxColumns& columns, BoxFile& boxes) {
  table.check_width(table.header().size());
  const auto is_filled = [&](std::optional<std::size_t> column) { return column && !table.cell(*column).empty(); };
  Box box;
  for (int axis = 0; axis < 3; ++axis) {
    box.center[axis] = table.finite_number(columns.centre_and_size[axis]);
    box.size[axis] = table.finite_number(columns.centre_and_size[axis + 3]);
  }
  if (box.size.minCoeff() <= 0) table.refuse("has a size that is not positive");
  if (is_filled(columns.yaw_degrees)) {
    box.yaw = table.finite_number(*columns.yaw_degrees) * kDegree;
  } else if (is_filled(columns.yaw)) {
    box.yaw = table.finite_number(*columns.yaw);
  } else if (const auto& q = columns.quaternion; q.size() == 4) {
    const Eigen::Quaterniond turn(table.finite_number(q[0]), table.finite_number(q[1]), table.finite_number(q[2]),
                                  table.finite_number(q[3]));
    if (!std::isnormal(turn.norm())) table.refuse("has a quaternion with no usable length");
    box.yaw = yaw_of(rotation_of(turn));
  }
  if (columns.label) box.label = table.text(*columns.label);
  if (columns.track) box.track = table.text(*columns.track);
  boxes_of_frame(table, columns, boxes).push_back(std::move(box));
}

}  // namespace

BoxFile read_csv_boxes(std::span<const std::uint8_t> file, bool skip_invalid) {
  TextTable table(plain_text(file));
  const BoxColumns columns = find_columns(table);
  BoxFile boxes;
  while (table.next_row()) boxes.attempt(skip_invalid, [&] { add_row(table, columns, boxes); });
  return boxes;
}

}  // namespace stillmap

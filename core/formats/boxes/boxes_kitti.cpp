#include <algorithm>
#include <cmath>

#include "core/formats/boxes/boxes.h"
#include "core/formats/text_table.h"

namespace stillmap {
namespace {

constexpr std::size_t kLabelFields = 15;    // a detector adds its score
constexpr std::size_t kTrackingFields = 2;  // frame and track, which come first

/// The column of the class. Unset if the row is not a label.
std::optional<std::size_t> class_column(const TextTable& table) {
  for (const std::size_t first : {std::size_t{0}, kTrackingFields}) {
    bool fits = table.width() >= first + kLabelFields;
    for (std::size_t i = 0; fits && i < first + kLabelFields; ++i) fits = table.is_number(i) == (i != first);
    if (fits) return first;
  }
  return std::nullopt;
}

void add_label(TextTable& table, std::size_t first, const std::optional<Pose>& lidar_to_camera, BoxFile& boxes) {
  if (table.width() < first + kLabelFields)
    table.refuse(
        std::format("has {}, but a KITTI label has {}", counted(table.width(), "field"), first + kLabelFields));
  Box box{.label = table.text(first)};
  if (!std::ranges::contains(words("car van truck pedestrian cyclist person_sitting tram"), lower_case(box.label))) {
    ++boxes.ignored;
    return;
  }
  const auto field = [&](std::size_t number) { return table.finite_number(first + number - 1); };
  box.size = {field(11), field(10), field(9)};
  if (box.size.minCoeff() <= 0) table.refuse("has a size that is not positive");
  const Vector3 centre(field(12), field(13) - box.size.z() / 2,
                       field(14));  // the label gives the bottom, and y is down
  const double turn = field(15);
  if (lidar_to_camera) {
    const Pose to_lidar = lidar_to_camera->inverse(Eigen::Affine);
    const Vector3 heading = to_lidar.linear() * Vector3(std::cos(turn), 0, -std::sin(turn));
    box.center = to_lidar * centre;
    box.yaw = std::atan2(heading.y(), heading.x());
  } else {
    box.center = {centre.z(), -centre.x(), -centre.y()};
    box.yaw = -turn - std::numbers::pi / 2;
  }
  if (first == 0) {
    boxes.unassigned.push_back(std::move(box));
    return;
  }
  const auto frame = parse_count(table.cell(0));
  if (!frame) table.refuse("has a frame that is not a scan's index");
  if (parse_count(table.cell(1))) box.track = table.text(1);  // -1 is untracked
  boxes.by_number[*frame].push_back(std::move(box));
}

}  // namespace

bool is_kitti_labels(std::span<const std::uint8_t> file) {
  TextTable table(plain_text(file));
  const bool is_named = table.find_header(std::array{Names{"length", "size_x", "l", "dx"}});
  const bool has_other_order = is_named && !table.column({"truncated", "truncation", "alpha"});
  return !has_other_order && table.next_row() && class_column(table);
}

BoxFile read_kitti_boxes(std::span<const std::uint8_t> file, bool skip_invalid,
                         const std::optional<Pose>& lidar_to_camera) {
  BoxFile boxes;
  std::optional<std::size_t> first;
  const std::string_view text = plain_text(file);
  for (TextTable table(text); table.next_row();) {
    if (!first) first = class_column(table);
    boxes.attempt(skip_invalid, [&] { add_label(table, first.value_or(0), lidar_to_camera, boxes); });
  }
  if (!first && boxes.skipped.empty() && text.find_first_not_of(" \t\r\n") != std::string_view::npos)
    throw InputError("no line is a KITTI label of 15 fields.");
  return boxes;
}

}  // namespace stillmap

#include <algorithm>
#include <cmath>

#include "core/formats/clouds/outline.h"
#include "core/formats/clouds/text_cloud.h"
#include "core/formats/clouds/text_rows.h"
#include "core/formats/messages.h"

namespace stillmap {
namespace {

using AxisColumns = std::array<std::size_t, 3>;

/// The columns of x, y and z: by name, or else the first three.
AxisColumns find_axes(TextTable& table, std::vector<std::string>& warnings) {
  const auto names = axis_names();
  const bool all_named = table.find_header(names);
  AxisColumns axes{};
  for (std::size_t axis = 0; axis < 3; ++axis) axes[axis] = table.column(names[axis]).value_or(axis);
  if (all_named || table.header().empty()) return axes;

  const std::string header = excerpt(join(table.header(), " "));
  const Names others{"", "id", "index", "point", "point_id", "no", "name", "time", "timestamp", "t", "intensity"};
  const bool opens_otherwise = std::ranges::any_of(others, [&](auto name) { return table.column({name}) == 0; });
  if (axes != AxisColumns{0, 1, 2} || opens_otherwise)
    throw InputError(std::format("the header {} does not name all of x, y and z.", header));
  warnings.push_back(std::format("has the header {}, so its first three columns are taken as x, y and z.", header));
  return axes;
}

std::string pts_column_name(std::size_t column, std::size_t columns) {
  constexpr std::array kAfterXyz{"intensity", "red", "green", "blue", "normal_x", "normal_y", "normal_z"};
  const bool has_intensity = columns == 7 || columns == 10;
  if (column < 3 || (!has_intensity && columns != 6 && columns != 9)) return default_column_name(column, columns);
  return kAfterXyz[column - (has_intensity ? 3 : 2)];
}

/// A float64 field for each column of numbers, judging by the current row.
RowLayout choose_fields(const TextTable& table, const AxisColumns& axes, bool is_pts,
                        std::vector<std::string>& warnings) {
  const auto& header = table.header();
  const std::size_t width = header.empty() ? table.width() : header.size();
  RowLayout layout{.schema = {.untyped = true}, .has_counts = is_pts};
  for (std::size_t column = 0; column < std::max<std::size_t>(width, 3); ++column) {
    const auto name_for = is_pts ? pts_column_name : default_column_name;
    const std::string name = column < header.size() ? header[column] : name_for(column, width);
    const auto axis = std::ranges::find(axes, column);
    RowLayout::Cell& cell = layout.cells.emplace_back();
    if (axis != axes.end()) {
      layout.schema.axes[static_cast<std::size_t>(axis - axes.begin())] = layout.schema.fields.size();
    } else if (table.cell(column).empty() && name.empty()) {
      continue;
    } else if (!table.cell(column).empty() && !table.is_number(column)) {
      warnings.push_back(text_field_warning(name));
      continue;
    }
    // Without a header, a short row could lack any of its values.
    cell = {.type = kFloat64, .offset = layout.schema.stride, .may_be_empty = axis == axes.end() && !header.empty()};
    layout.schema.add(name, kFloat64);
  }
  return layout;
}

/// Stamps in nanoseconds have more digits than a double. This retypes such fields, and says whether there are any.
bool find_long_integers(const Records& records, RowLayout& layout, std::vector<std::string>& warnings) {
  std::vector<std::size_t> fields;
  std::vector<Scalar> types;
  const CloudSurvey survey = CloudSurvey::of(records);
  for (std::size_t field = 0; field < survey.ranges.size(); ++field) {
    const ValueRange& range = survey.ranges[field];
    const double reach = std::max(range.max, -range.min);
    const bool is_long = reach >= 0x1p53 && reach <= (range.min < 0 ? 0x1p63 : 0x1p64);
    if (!is_long || std::ranges::contains(layout.schema.axes, field)) continue;
    if (!range.is_whole) {
      warnings.push_back(
          std::format("has gaps or fractions in the column {}, so its long numbers are rounded to 16 digits.",
                      excerpt(layout.schema.fields[field].name)));
      continue;
    }
    fields.push_back(field);
    types.push_back({range.min < 0 ? 'I' : 'U', 8});
  }
  layout.retype(fields, types);
  return !fields.empty();
}

/// As pandas does for columns that have no names.
bool numbers_its_columns(const TextTable& row) {
  for (std::size_t column = 0; column < row.width(); ++column) {
    if (parse_count(row.cell(column)) != column) return false;
  }
  return true;
}

bool starts_with_row_numbers(const Records& records) {
  constexpr std::size_t kFewestRows = 10;
  if (records.count < kFewestRows || records.schema.fields.size() < 4) return false;
  for (std::size_t row = 1; row < records.count; ++row) {
    if (records.point(row).x() != records.point(row - 1).x() + 1) return false;
  }
  return true;
}

Records read_table(std::string_view text, bool is_pts, ThreadPool* pool) {
  std::vector<std::string> warnings;
  TextTable table(text);
  const AxisColumns axes = find_axes(table, warnings);
  TextTable first = table;
  const bool has_rows = first.next_row();
  if (!has_rows && table.header().empty()) throw InputError("the file holds no rows of x, y and z.");
  if (has_rows && first.width() < 3)
    first.refuse(std::format("has {}, too few for x, y and z", counted(first.width(), "value")));

  RowLayout layout = choose_fields(first, axes, is_pts, warnings);
  TextRows rows = read_rows(table, layout, pool);
  if (find_long_integers(rows.records, layout, warnings)) {
    try {
      rows = read_rows(table, layout, pool);
    } catch (const InputError&) {  // the only new way to fail is a value of exactly 2^63 or 2^64
      warnings.emplace_back("has numbers too long for 64 bits, which are rounded to 16 digits.");
    }
  }
  if (table.header().empty() && has_rows && table.separator() == ',' && numbers_its_columns(first))
    warnings.emplace_back("starts with 0,1,2, which is read as a point; if it is a header, name x, y and z in it.");
  if (table.header().empty() && starts_with_row_numbers(rows.records))
    warnings.emplace_back("has a first column that counts its rows, yet is taken as x; a header can name x, y and z.");

  if (const auto count = is_pts ? parse_count(trim(take_line(text))) : std::nullopt) {
    rows.claimed += std::min<std::uint64_t>(*count, UINT32_MAX);
    if (rows.claimed > rows.records.count) {
      throw InputError(std::format("its counts, from line 1 on, claim {}, but the file ends after {}.",
                                   counted(rows.claimed, "point"), rows.records.count));
    }
  }
  rows.records.warnings = std::move(warnings);
  return std::move(rows.records);
}

}  // namespace

// NOLINTBEGIN(performance-unnecessary-value-param): binary readers keep the file
Records read_text_cloud(Bytes file, ThreadPool* pool) { return read_table(plain_text(file), false, pool); }
Records read_pts(Bytes file, ThreadPool* pool) { return read_table(plain_text(file), true, pool); }
// NOLINTEND(performance-unnecessary-value-param)

std::string text_field_warning(std::string_view name) {
  return std::format("has text in the column {}, which outputs will lack.", excerpt(name));
}

}  // namespace stillmap

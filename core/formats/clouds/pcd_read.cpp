#include <algorithm>
#include <cmath>
#include <map>

#include "core/formats/clouds/crs.h"
#include "core/formats/clouds/lzf.h"
#include "core/formats/clouds/pcd.h"
#include "core/formats/clouds/text_rows.h"
#include "core/formats/messages.h"
#include "core/formats/poses/rigid.h"

namespace stillmap {
namespace {

/// A field as the header declares it. Those named "_" are padding.
struct Column {
  std::string_view name;
  Scalar type;
  std::uint64_t count = 1;

  [[nodiscard]] bool is_field() const { return name != "_" && count > 0; }
};

struct Header {
  std::vector<Column> columns;
  std::uint64_t points = 0;
  std::optional<Pose> viewpoint;
  std::string crs;
  std::string encoding;
  std::size_t lines = 0;
  std::size_t bytes = 0;
};

using Entries = std::map<std::string, std::vector<std::string_view>>;

std::uint64_t whole_number(std::string_view text, std::string_view key) {
  const auto value = parse_count(text);
  if (!value || *value > std::numeric_limits<std::uint32_t>::max())
    throw InputError(std::format("the header has {} for {}, which is not a possible count.", excerpt(text), key));
  return *value;
}

std::vector<Column> parse_columns(Entries& entries) {
  const auto& names = entries["fields"].empty() ? entries["columns"] : entries["fields"];
  if (names.empty()) throw InputError("the header has no FIELDS line.");
  const auto entry = [&](std::string_view key, std::size_t index, std::string_view absent) {
    const auto& values = entries[lower_case(key)];
    if (values.empty()) return absent;
    if (values.size() == names.size()) return values[index];
    throw InputError(std::format("the header has {} but {} for {}.", counted(names.size(), "field"),
                                 counted(values.size(), "value"), key));
  };
  std::vector<Column> columns;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string_view kind = entry("TYPE", i, "F");
    const Scalar type{static_cast<char>(std::toupper(static_cast<unsigned char>(kind.front()))),
                      static_cast<std::size_t>(whole_number(entry("SIZE", i, "4"), "SIZE"))};
    if (!type.is_valid()) {
      throw InputError(std::format("the field {} has TYPE {} and SIZE {}, which PCD does not have.", excerpt(names[i]),
                                   excerpt(kind), type.size));
    }
    columns.push_back({.name = names[i], .type = type, .count = whole_number(entry("COUNT", i, "1"), "COUNT")});
  }
  return columns;
}

std::uint64_t parse_point_count(Entries& entries) {
  if (entries["points"].empty() && entries["width"].empty())
    throw InputError("the header has neither POINTS nor WIDTH.");
  const auto entry = [&](std::string_view key, std::uint64_t absent) {
    const auto& values = entries[lower_case(key)];
    return values.empty() ? absent : whole_number(values[0], key);
  };
  // They should agree. If they do not, the file must bear out the larger claim.
  return std::max(entry("POINTS", 0), entry("WIDTH", 0) * entry("HEIGHT", 1));
}

Header parse_header(const Bytes& file) {
  constexpr std::size_t kMostLines = 1000;
  if (file.empty()) throw InputError("the file is empty.");
  std::string_view rest = plain_text(file);
  Header header;
  Entries entries;
  while (entries["data"].empty()) {
    if (rest.empty() || ++header.lines > kMostLines)
      throw InputError("there is no DATA line, so the file is cut short or is not a PCD.");
    const std::string_view line = take_line(rest);
    read_crs_comment("#", line, header.crs);
    const auto parts = words(line);
    if (!parts.empty()) entries[lower_case(parts[0])].assign(parts.begin() + 1, parts.end());
  }
  header.columns = parse_columns(entries);
  header.points = parse_point_count(entries);
  if (!entries["viewpoint"].empty()) header.viewpoint = parse_viewpoint(entries["viewpoint"]);
  header.encoding = lower_case(entries["data"][0]);
  header.bytes = file.size() - rest.size();
  return header;
}

Schema schema_of(const Header& header, bool padded) {
  Schema schema;
  for (const Column& column : header.columns) {
    if (column.is_field()) schema.add(column.name, column.type, column.count);
    if (!column.is_field() && padded) schema.pad(column.type.size * column.count);
  }
  schema.locate_axes();
  return schema;
}

Records read_compressed(const Header& header, std::span<const std::uint8_t> body) {
  Records records{.schema = schema_of(header, true)};
  if (header.points == 0) return records;
  if (body.size() < 8 || load<std::uint32_t>(body.data()) > body.size() - 8)
    throw InputError(std::format("the compressed data is cut short at byte {}.", header.bytes + body.size()));
  const auto size = load<std::uint32_t>(&body[4]);
  if (size / records.schema.stride < header.points) records.schema = schema_of(header, false);  // as PCL writes it
  if (size % records.schema.stride != 0 || size / records.schema.stride != header.points) {
    throw InputError(std::format("the header claims {}, but the compressed data holds {}.",
                                 counted(header.points, "point"), size / records.schema.stride));
  }
  records.adopt(expand_lzf(body.subspan(8, load<std::uint32_t>(body.data())), size), 0, header.points);
  records.interleave();
  return records;
}

/// Writers differ on whether a row has cells for its padding.
Records read_ascii_pcd(const Header& header, std::string_view body, ThreadPool* pool) {
  const TextTable table(body, {.has_preamble = false, .first_line = header.lines + 1});
  RowLayout layout = RowLayout::of(schema_of(header, false));
  if (TextTable first = table; first.next_row() && first.width() > layout.cells.size()) {
    schema_of(header, true);  // refuses an absurd amount of padding
    std::size_t cell = 0;
    for (const Column& column : header.columns) {
      const auto cells = static_cast<std::size_t>(column.count);
      if (!column.is_field()) layout.cells.insert(layout.cells.begin() + static_cast<std::ptrdiff_t>(cell), cells, {});
      cell += cells;
    }
  }
  return read_declared_rows(table, layout, header.points, pool);
}

}  // namespace

Pose parse_viewpoint(std::span<const std::string_view> values) {
  std::vector<double> v;
  v.reserve(values.size());
  for (const std::string_view value : values) v.push_back(parse_number(value).value_or(NAN));
  if (v.size() != 7 || !std::ranges::all_of(v, [](double value) { return std::isfinite(value); }))
    throw InputError("VIEWPOINT is not seven numbers (tx ty tz qw qx qy qz).");
  Pose pose(Eigen::Translation3d(v[0], v[1], v[2]));
  // Some writers leave the quaternion at zero.
  if (const Eigen::Quaterniond turn(v[3], v[4], v[5], v[6]); turn.norm() > 0) pose.linear() = rotation_of(turn);
  return pose;
}

Records read_pcd(Bytes file, ThreadPool* pool) {
  const Header header = parse_header(file);
  const auto body = std::span(file).subspan(header.bytes);
  Records records;
  if (header.encoding == "binary") {
    records.schema = schema_of(header, true);
    records.adopt(std::move(file), header.bytes, header.points);
    records.check_surplus(records.bytes.size());
  } else if (header.encoding == "binary_compressed") {
    records = read_compressed(header, body);
  } else if (header.encoding == "ascii") {
    records = read_ascii_pcd(header, as_text(body), pool);
  } else {
    throw InputError(std::format("DATA is {}, not ascii, binary or binary_compressed.", excerpt(header.encoding)));
  }
  records.viewpoint = header.viewpoint;
  records.crs = header.crs;
  return records;
}

}  // namespace stillmap

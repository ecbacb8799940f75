#include <algorithm>

#include "core/formats/clouds/ply.h"
#include "core/formats/clouds/text_rows.h"
#include "core/formats/messages.h"

namespace stillmap {
namespace {

/// The length of each of the vertices' properties: 1 for a number, and unset for a list whose length varies.
using PlyLengths = std::vector<std::optional<std::uint64_t>>;

bool has_lists(const PlyElement& element) {
  return std::ranges::any_of(element.properties, [](const PlyProperty& each) { return each.length_type.has_value(); });
}

void note_length(PlyLengths& lengths, std::size_t property, std::uint64_t length) {
  if (property == lengths.size()) lengths.emplace_back(length);
  if (lengths[property] != length) lengths[property].reset();
}

/// A list that always has one length is an array, and any other is left out. Empty `lengths` are taken as 1.
Records vertex_records(const PlyElement& element, const PlyLengths& lengths) {
  Records records;
  for (std::size_t i = 0; i < element.properties.size(); ++i) {
    const PlyProperty& property = element.properties[i];
    const std::optional<std::uint64_t> length = lengths.empty() ? 1 : lengths[i];
    if (length > 0) records.schema.add(property.name, property.type, *length);
    if (!length)
      records.warnings.push_back(
          std::format("has lists of varying length in {}, which outputs will lack.", excerpt(property.name)));
  }
  records.schema.locate_axes();
  return records;
}

[[noreturn]] void refuse_short(const PlyElement& element, std::uint64_t held, std::string_view place) {
  throw InputError(std::format("the header claims {} of the element {}, but the file holds {} and ends at {}.",
                               element.count, excerpt(element.name), held, place));
}

struct BinaryPly {
  std::span<const std::uint8_t> file;
  bool is_big_endian;

  /// Calls `visit(property, length, values)` for each in turn, and gives the element's end.
  template <class Visit>
  // NOLINTNEXTLINE(modernize-use-nodiscard): some walks are only for their visits
  std::size_t walk(const PlyElement& element, std::size_t at, const Visit& visit) const {
    for (std::uint64_t row = 0; row < element.count; ++row) {
      for (std::size_t i = 0; i < element.properties.size(); ++i) {
        const PlyProperty& property = element.properties[i];
        const std::size_t opening = property.length_type ? property.length_type->size : 0;
        if (opening > file.size() - at) refuse(element, row);
        std::uint64_t length = opening == 0 ? 1 : 0;
        for (std::size_t byte = 0; byte < opening; ++byte)
          length = (length << 8U) | file[at + (is_big_endian ? byte : opening - 1 - byte)];
        at += opening;
        if (length > file.size() || length * property.type.size > file.size() - at) refuse(element, row);
        visit(i, length, file.data() + at);
        at += static_cast<std::size_t>(length) * property.type.size;
      }
    }
    return at;
  }

  [[nodiscard]] std::size_t skip(const PlyElement& element, std::size_t at) const {
    if (has_lists(element)) return walk(element, at, [](std::size_t, std::uint64_t, const std::uint8_t*) {});
    std::size_t stride = 0;
    for (const PlyProperty& property : element.properties) stride += property.type.size;
    if (stride > 0 && element.count > (file.size() - at) / stride) refuse(element, (file.size() - at) / stride);
    return at + static_cast<std::size_t>(element.count) * stride;
  }

  [[nodiscard]] Records copy_vertices(const PlyElement& element, std::size_t at) const {
    PlyLengths lengths;
    walk(element, at, [&](std::size_t property, std::uint64_t length, const std::uint8_t*) {
      note_length(lengths, property, length);
    });
    Records records = vertex_records(element, lengths);
    records.count = static_cast<std::size_t>(element.count);
    records.bytes.resize(records.count * records.schema.stride);
    std::uint8_t* to = records.row(0);
    walk(element, at, [&](std::size_t property, std::uint64_t length, const std::uint8_t* values) {
      if (lengths[property]) to = std::copy_n(values, length * element.properties[property].type.size, to);
    });
    return records;
  }

  [[noreturn]] void refuse(const PlyElement& element, std::uint64_t held) const {
    refuse_short(element, held, std::format("byte {}", file.size()));
  }
};

Records read_binary_ply(const PlyHeader& header, Bytes file) {
  const BinaryPly body{file, header.is_big_endian};
  std::vector<std::size_t> starts{header.bytes};
  for (const PlyElement& element : header.elements) starts.push_back(body.skip(element, starts.back()));
  const PlyElement& vertices = header.elements[header.vertices];
  Records records =
      has_lists(vertices) ? body.copy_vertices(vertices, starts[header.vertices]) : vertex_records(vertices, {});
  if (!has_lists(vertices)) {
    records.adopt(std::move(file), starts[header.vertices], vertices.count);
    if (starts.back() == starts[header.vertices + 1]) records.check_surplus(records.bytes.size());
  }
  if (header.is_big_endian) records.swap_bytes(records.schema.fields);
  return records;
}

/// Takes the element's lines from `text`, counting them in `line`.
std::string_view take_element(const PlyElement& element, std::string_view& text, std::size_t& line) {
  const std::string_view start = text;
  for (std::uint64_t row = 0; row < element.count && !element.properties.empty(); ++line) {
    if (text.empty()) refuse_short(element, row, std::format("line {}", line));
    row += trim(take_line(text)).empty() ? 0 : 1;
  }
  return start.substr(0, start.size() - text.size());
}

/// Calls `visit(property, length, first cell)` for each in the table's current row.
template <class Visit>
void walk_text_row(const PlyElement& element, TextTable& table, const Visit& visit) {
  std::size_t cell = 0;
  for (std::size_t i = 0; i < element.properties.size(); ++i) {
    const auto length = element.properties[i].length_type ? parse_count(table.cell(cell++)) : 1;
    if (!length || *length + cell > table.width() || *length > table.width())
      table.refuse("has too few values for its lists");
    visit(i, *length, cell);
    cell += static_cast<std::size_t>(*length);
  }
  table.check_width(cell);
}

Records read_text_vertices(const PlyElement& element, const TextTable& table, ThreadPool* pool) {
  if (!has_lists(element))
    return read_declared_rows(table, RowLayout::of(vertex_records(element, {}).schema), element.count, pool);
  PlyLengths lengths;
  for (TextTable rows = table; rows.next_row();)
    walk_text_row(element, rows, [&](std::size_t property, std::uint64_t length, std::size_t) {
      note_length(lengths, property, length);
    });

  // With the lists' lengths and the uneven lists taken out, the rows are those of any other table.
  std::string plain;
  for (TextTable rows = table; rows.next_row(); plain += '\n') {
    walk_text_row(element, rows, [&](std::size_t property, std::uint64_t length, std::size_t cell) {
      for (std::size_t i = 0; lengths[property] && i < length; ++i) (plain += rows.cell(cell + i)) += ' ';
    });
  }
  Records outline = vertex_records(element, lengths);
  const TextTable even(plain, {.has_preamble = false, .first_line = table.line() + 1});
  Records records = read_declared_rows(even, RowLayout::of(outline.schema), element.count, pool);
  records.warnings = std::move(outline.warnings);
  return records;
}

Records read_text_ply(const PlyHeader& header, std::string_view text, ThreadPool* pool) {
  const auto elements = std::span(header.elements);
  const auto later = elements.subspan(header.vertices + 1);
  std::size_t line = header.lines;
  for (const PlyElement& element : elements.first(header.vertices)) take_element(element, text, line);
  const TextTable::Options options{.has_preamble = false, .first_line = line + 1};
  std::string_view rows = text;
  if (std::ranges::any_of(later, [](const PlyElement& element) { return element.count > 0; })) {
    rows = take_element(elements[header.vertices], text, line);
    for (const PlyElement& element : later) take_element(element, text, line);
  }
  return read_text_vertices(elements[header.vertices], TextTable(rows, options), pool);
}

}  // namespace

Records read_ply(Bytes file, ThreadPool* pool) {
  const PlyHeader header = parse_ply_header(file);
  Records records = header.is_text ? read_text_ply(header, as_text(file).substr(header.bytes), pool)
                                   : read_binary_ply(header, std::move(file));
  records.viewpoint = header.viewpoint;
  records.crs = header.crs;
  return records;
}

}  // namespace stillmap

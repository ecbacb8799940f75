#include "core/formats/clouds/text_rows.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/base/index_range.h"
#include "core/formats/clouds/quick_row.h"
#include "core/formats/messages.h"

namespace stillmap {
namespace {

constexpr std::size_t kTextPerPiece = 1U << 19U;
constexpr std::size_t kShortestRow = 6;  // "1 2 3\n"

/// Whole lines, and the records that are set aside for them.
struct TextPiece {
  std::string_view text;
  std::size_t lines_before = 0;
  std::size_t first_row = 0;
  std::size_t rows = 0;
  std::uint64_t claimed = 0;
};

std::size_t count_lines(std::string_view text) {
  std::size_t lines = text.empty() ? 0 : 1;
  for (const IndexRange run : split_range(text.size() - lines, 1U << 15U)) {
    std::uint16_t ends = 0;  // narrow and without branches, for the sake of SIMD
    for (std::size_t i = run.begin; i < run.end; ++i) {
      const auto lone_return = static_cast<unsigned>(text[i] == '\r') & static_cast<unsigned>(text[i + 1] != '\n');
      ends += static_cast<unsigned>(text[i] == '\n') | lone_return;
    }
    lines += ends;
  }
  return lines;
}

/// Gives the most rows that the pieces can hold.
std::size_t cut_into_pieces(const TextTable& table, const RowLayout& layout, std::vector<TextPiece>& pieces) {
  std::string_view text = table.rest();
  const bool has_words = std::ranges::any_of(layout.cells, [](const auto& cell) { return cell.type.size == 0; });
  const bool may_span_lines = has_words && text.contains('"');
  std::size_t rows = 0;
  for (std::size_t line = table.line(); !text.empty();) {
    const std::size_t last = may_span_lines ? std::string_view::npos : text.find('\n', kTextPerPiece);
    const std::string_view part = last == std::string_view::npos ? text : text.substr(0, last + 1);
    pieces.push_back({.text = part, .lines_before = line, .first_row = rows});
    const std::size_t lines = count_lines(part);
    line += lines;
    rows += std::min(lines, part.size() / kShortestRow + 1) + 1;  // and room for a row that turns out to be none
    text.remove_prefix(part.size());
  }
  return rows;
}

/// Stores a cell of the table's current row, or refuses one that does not fit the type.
void store_cell(TextTable& table, std::size_t column, Scalar type, std::uint8_t* place) {
  type.visit([&]<class T>(T exact) {
    if constexpr (std::is_integral_v<T>) {
      // A double cannot hold a stamp in nanoseconds.
      const std::string_view cell = table.cell(column);
      const auto result = std::from_chars(std::to_address(cell.begin()), std::to_address(cell.end()), exact);
      if (result.ec != std::errc() || result.ptr != std::to_address(cell.end())) {
        const double value = table.number(column);
        if (value != std::floor(value) || value < static_cast<double>(std::numeric_limits<T>::min()) ||
            value >= std::ldexp(1.0, std::numeric_limits<T>::digits))
          table.refuse(std::format("has {}, which does not fit its field's integer type", excerpt(cell)));
        exact = static_cast<T>(value);
      }
    } else {
      exact = static_cast<T>(table.number(column));
    }
    store(place, exact);
  });
}

void store_row(TextTable& table, const RowLayout& layout, std::uint8_t* record) {
  table.check_width(layout.cells.size());
  for (std::size_t column = 0; column < layout.cells.size(); ++column) {
    const RowLayout::Cell& cell = layout.cells[column];
    if (cell.may_be_empty && cell.type == kFloat64 && table.cell(column).empty()) {
      store(record + cell.offset, std::nan(""));
    } else if (cell.type.size > 0) {
      store_cell(table, column, cell.type, record + cell.offset);
    }
  }
}

void read_piece(TextTable& table, const RowLayout& layout, TextPiece& piece, Records& records) {
  const char* at = std::to_address(piece.text.begin());
  const char* const end = std::to_address(piece.text.end());
  std::size_t row = piece.first_row;
  for (std::size_t line = piece.lines_before; at != end;) {
    std::uint8_t* record = records.row(row);
    if (const char* next = read_quick_row(at, end, layout.cells, table.separator(), table.decimal_mark(), record)) {
      at = next;
      ++line;
      ++row;
      continue;
    }
    table.resume({at, end}, line);
    if (!table.next_row()) break;
    if (const auto count = layout.has_counts && table.width() == 1 ? parse_count(table.cell(0)) : std::nullopt) {
      piece.claimed += std::min<std::uint64_t>(*count, UINT32_MAX);
    } else {
      store_row(table, layout, record);
      ++row;
    }
    at = end - table.rest().size();
    line = table.line();
  }
  piece.rows = row - piece.first_row;
}

bool is_beyond_float32(const Records& records) {
  const Schema& schema = records.schema;
  if (std::ranges::none_of(schema.axes, [&](std::size_t field) { return schema.fields[field].type == kFloat32; }))
    return false;
  bool is_far = false;
  records.for_each_point({.end = records.count}, [&](std::size_t, const Vector3& point) {
    if (point.cwiseAbs().maxCoeff() > kFloat32Reach && has_position(point)) is_far = true;
  });
  return is_far;
}

}  // namespace

RowLayout RowLayout::of(Schema schema) {
  RowLayout layout{.schema = std::move(schema)};
  for (const Field& field : layout.schema.fields) {
    for (std::size_t i = 0; i < field.count; ++i)
      layout.cells.push_back({.type = field.type, .offset = field.offset + i * field.type.size});
  }
  return layout;
}

void RowLayout::retype(std::span<const std::size_t> fields, std::span<const Scalar> types) {
  for (std::size_t i = 0; i < fields.size(); ++i) schema.fields[fields[i]].type = types[i];
  Schema packed{.axes = schema.axes, .untyped = schema.untyped};
  for (const Field& field : schema.fields) packed.add(field.name, field.type, field.count);
  const RowLayout retyped = of(packed);
  auto next = retyped.cells.begin();
  for (Cell& cell : cells) {
    if (cell.type.size == 0) continue;
    cell = {.type = next->type, .offset = next->offset, .may_be_empty = cell.may_be_empty};
    ++next;
  }
  schema = std::move(packed);
}

TextRows read_rows(TextTable table, const RowLayout& layout, ThreadPool* pool) {
  std::vector<TextPiece> pieces;
  const std::uint64_t size = std::uint64_t{cut_into_pieces(table, layout, pieces)} * layout.schema.stride;
  if (size > PTRDIFF_MAX) throw std::bad_alloc();
  TextRows result{.records = {.schema = layout.schema, .bytes = Bytes(static_cast<std::size_t>(size))}};
  Records& records = result.records;

  // The first decimal mark holds for all that follows, so pieces wait for it.
  std::size_t done = 0;
  for (; done < pieces.size() && (pool == nullptr || table.decimal_mark() == 0); ++done)
    read_piece(table, layout, pieces[done], records);
  if (pool != nullptr) {
    pool->for_each(pieces.size() - done, [&](std::size_t i) {
      TextTable own = table;
      read_piece(own, layout, pieces[done + i], records);
    });
  }
  for (const TextPiece& piece : pieces) {
    std::memmove(records.row(records.count), records.row(piece.first_row), piece.rows * layout.schema.stride);
    records.count += piece.rows;
    result.claimed += piece.claimed;
  }
  records.bytes.resize(records.count * layout.schema.stride);
  return result;
}

Records read_declared_rows(const TextTable& table, RowLayout layout, std::uint64_t claimed, ThreadPool* pool) {
  if (claimed > table.rest().size() / kShortestRow + 1) {
    throw InputError(std::format("the header claims {}, but the file is too short: {} follow line {}.",
                                 counted(claimed, "point"), counted(table.rest().size(), "byte"), table.line()));
  }
  Records records = read_rows(table, layout, pool).records;
  if (records.count != claimed) {
    TextTable rows = table;
    for (std::uint64_t row = 0; row <= claimed && rows.next_row();) ++row;
    if (records.count > claimed)
      rows.refuse(std::format("follows the last of the header's {}", counted(claimed, "point")));
    throw InputError(std::format("the header claims {}, but the file holds {} and ends at line {}.",
                                 counted(claimed, "point"), records.count, rows.line()));
  }
  if (!is_beyond_float32(records)) return records;
  records = {};
  const auto axes = layout.schema.axes;
  layout.retype(axes, std::array{kFloat64, kFloat64, kFloat64});
  return read_rows(table, layout, pool).records;
}

}  // namespace stillmap

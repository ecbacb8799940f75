#include "core/formats/clouds/npy.h"

#include <algorithm>

#include "core/formats/clouds/text_cloud.h"
#include "core/formats/messages.h"

namespace stillmap {
namespace {

/// The header is a Python literal, which differs from JSON only in punctuation and capitals.
Json parse_literal(std::string_view literal) {
  std::string json;
  bool in_string = false;
  for (char c : literal) {
    if (c == '\'') in_string = !in_string, c = '"';
    if (!in_string) {
      if (c == ' ' || c == 'L') continue;  // Python 2 wrote 3 as 3L
      if (c == '(') c = '[';
      if (c == ')') c = ']';
      if (c == 'T' || c == 'F') c = c == 'T' ? 't' : 'f';
      if ((c == ']' || c == '}') && json.ends_with(',')) json.pop_back();
    }
    json += c;
  }
  return Json::parse(valid_utf8(json));
}

/// The product of an array's extents, or an impossibly large number if that overflows.
std::uint64_t product(const std::vector<std::uint64_t>& extents) {
  std::uint64_t result = 1;
  for (const std::uint64_t extent : extents) {
    if (__builtin_mul_overflow(result, extent, &result)) return std::numeric_limits<std::uint64_t>::max();
  }
  return result;
}

struct ArrayType {
  Schema schema;
  std::vector<Field> big_endian;
  std::vector<std::size_t> halves;  // the fields of float16, which `schema` has as uint16
  std::vector<std::string> warnings;

  /// `code` is such as "<f4", or "<M8[ns]" for a time.
  void add(std::string_view name, std::string_view code, std::uint64_t count) {
    const auto size = code.size() > 2 ? parse_count(code.substr(2, code.find('[') - 2)) : std::nullopt;
    if (size && std::string_view("VSU").contains(code[1])) {
      schema.pad(product({*size, count, code[1] == 'U' ? 4U : 1U}));
      if (!name.empty()) warnings.push_back(text_field_warning(name));
      return;
    }
    const auto kind = size && *size <= 8 ? std::string_view("fiubMm").find(code[1]) : std::string_view::npos;
    const bool is_half = code.ends_with("f2");
    Scalar type{'?'};
    if (kind != std::string_view::npos) type = {is_half ? 'U' : "FIUUII"[kind], static_cast<std::size_t>(*size)};
    if (!type.is_valid())
      throw InputError(std::format("the array has the type {}; save it as floats or integers.", excerpt(code)));
    if (count == 0) return;
    if (is_half) halves.push_back(schema.fields.size());
    schema.add(name, type, count);
    if (code[0] == '>') big_endian.push_back(schema.fields.back());
  }
};

/// Turns the float16 fields into float32.
Records widen_halves(const Records& records, const std::vector<std::size_t>& halves) {
  Records wide{.schema = {.axes = records.schema.axes}, .count = records.count};
  const auto& fields = records.schema.fields;
  for (std::size_t i = 0; i < fields.size(); ++i)
    wide.schema.add(fields[i].name, std::ranges::contains(halves, i) ? kFloat32 : fields[i].type, fields[i].count);
  wide.bytes.resize(wide.count * wide.schema.stride);
  for (std::size_t row = 0; row < wide.count; ++row) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const std::uint8_t* from = records.row(row) + fields[i].offset;
      std::uint8_t* to = wide.row(row) + wide.schema.fields[i].offset;
      if (fields[i].type == wide.schema.fields[i].type) {
        std::memcpy(to, from, fields[i].bytes());
        continue;
      }
      for (std::size_t element = 0; element < fields[i].count; ++element) {
        const auto half = Eigen::numext::bit_cast<Eigen::half>(load<std::uint16_t>(from + 2 * element));
        store(to + 4 * element, static_cast<float>(half));
      }
    }
  }
  return wide;
}

/// Removes the columns from `shape`.
ArrayType plain_type(const std::string& code, std::vector<std::uint64_t>& shape) {
  if (shape.size() < 2 || shape.back() < 3 || shape.back() > kMostNpyColumns) {
    throw InputError(
        std::format("the array has the shape {}, but a cloud has a row for each point and 3 to {} columns.",
                    Json(shape).dump(), kMostNpyColumns));
  }
  const auto columns = static_cast<std::size_t>(shape.back());
  shape.pop_back();
  ArrayType type;
  for (std::size_t column = 0; column < columns; ++column) type.add(default_column_name(column, columns), code, 1);
  if (type.schema.fields.empty()) throw InputError("the array holds text, not numbers.");
  return type;
}

ArrayType structured_type(const Json& members) {
  ArrayType type;
  for (const Json& member : members) {
    const std::uint64_t count = member.size() > 2 ? product(member.at(2).get<std::vector<std::uint64_t>>()) : 1;
    const auto name = member.at(0).get<std::string>();
    const auto code = member.at(1).get<std::string>();
    const bool is_position =
        count == 3 && type.schema.find("x") == nullptr &&
        std::ranges::contains(Names{"xyz", "pos", "position", "point", "points"}, lower_case(name));
    if (is_position) {
      for (const char* axis : {"x", "y", "z"}) type.add(axis, code, 1);
    } else {
      type.add(name, code, count);
    }
  }
  type.schema.locate_axes();
  return type;
}

Records read_array(const Json& header, Bytes file, std::size_t start) {
  auto shape = header.at("shape").get<std::vector<std::uint64_t>>();
  const Json& description = header.at("descr");
  const bool is_plain = description.is_string();
  const ArrayType type = is_plain ? plain_type(description.get<std::string>(), shape) : structured_type(description);
  Records records{.schema = type.schema};
  records.adopt(std::move(file), start, product(shape));
  records.check_surplus(records.bytes.size());
  if (header.at("fortran_order").get<bool>()) {
    if (shape.size() > 1) throw InputError("the array is a grid in Fortran order; save it with a row for each point.");
    if (is_plain) records.interleave();
  }
  records.swap_bytes(type.big_endian);
  std::vector<std::string> warnings = std::move(records.warnings);
  if (!type.halves.empty()) records = widen_halves(records, type.halves);
  warnings.append_range(type.warnings);
  records.warnings = std::move(warnings);
  return records;
}

}  // namespace

Records read_npy(Bytes file) {
  if (file.size() < 12 || !as_text(file).starts_with(kNpyMagic)) throw InputError("the file is not a NumPy array.");
  const std::size_t opening = file[6] == 1 ? 10 : 12;
  const std::size_t length = file[6] == 1 ? load<std::uint16_t>(&file[8]) : load<std::uint32_t>(&file[8]);
  if (length > file.size() - opening)
    throw InputError(std::format("the file ends at byte {}, inside its header.", file.size()));
  try {
    const Json header = parse_literal(as_text(file).substr(opening, length));
    return read_array(header, std::move(file), opening + length);
  } catch (const Json::exception&) {
    throw InputError("the header does not describe a plain or a flat structured array.");
  }
}

}  // namespace stillmap

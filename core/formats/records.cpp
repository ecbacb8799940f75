#include "core/formats/records.h"

#include <algorithm>

namespace stillmap {
namespace {

/// Letters, digits and underscores, so that no name can break a header or run as a spreadsheet formula.
std::string plain_name(std::string_view name) {
  std::string plain;
  bool gap = false;
  for (const char c : valid_utf8(name)) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_plain = byte >= 0x80 || std::isalnum(byte) != 0 || c == '_';
    if (is_plain && gap && !plain.empty()) plain += '_';
    if (is_plain) plain += c;
    gap = !is_plain;
  }
  return plain;
}

}  // namespace

bool Scalar::is_valid() const {
  if (kind == 'F') return size == 4 || size == 8;
  return (kind == 'I' || kind == 'U') && std::has_single_bit(size) && size <= 8;
}

void Schema::add(std::string_view name, Scalar type, std::uint64_t count) {
  if (fields.size() == kMostFields) throw InputError(std::format("a point has over {} fields.", kMostFields));
  std::string plain = plain_name(name);
  if (plain.empty() || plain == "_") plain = std::format("column_{}", fields.size() + 1);
  if (find(plain) != nullptr) plain += std::format("_{}", fields.size() + 1);
  const std::size_t offset = stride;
  pad(std::min<std::uint64_t>(count, kLongestRecord + 1) * type.size);
  fields.push_back({.name = plain, .type = type, .count = static_cast<std::size_t>(count), .offset = offset});
}

void Schema::pad(std::uint64_t bytes) {
  if (bytes > kLongestRecord - stride) throw InputError(std::format("a point takes over {} bytes.", kLongestRecord));
  stride += static_cast<std::size_t>(bytes);
}

const Field* Schema::find(std::string_view name) const {
  const std::string wanted = lower_case(name);
  const auto found = std::ranges::find(fields, wanted, [](const Field& field) { return lower_case(field.name); });
  return found == fields.end() ? nullptr : &*found;
}

std::vector<std::string> Schema::names() const {
  std::vector<std::string> all;
  all.reserve(fields.size());
  for (const Field& field : fields) all.push_back(field.name);
  return all;
}

void Schema::locate_axes() {
  const auto spellings = axis_names();
  for (std::size_t index = 0; index < 3; ++index) {
    const Names& names = spellings[index];
    const auto name = std::ranges::find_if(names, [&](std::string_view each) { return find(each) != nullptr; });
    if (name == names.end() || find(*name)->count != 1) {
      throw InputError(std::format("the points have no {} coordinate; their fields are {}.", names.front(),
                                   excerpt(join(this->names(), " "))));
    }
    axes[index] = static_cast<std::size_t>(find(*name) - fields.data());
  }
}

std::array<Names, 3> axis_names() {
  return {Names{"x", "px", "point_x", "position_x"}, Names{"y", "py", "point_y", "position_y"},
          Names{"z", "pz", "point_z", "position_z"}};
}

std::string default_column_name(std::size_t column, std::size_t columns) {
  if (column < 3) return {"xyz"[column]};
  return columns == 4 ? "intensity" : std::format("column_{}", column + 1);
}

double Records::value(std::size_t index, const Field& field) const {
  double result = 0;
  field.type.visit([&]<class T>(T) { result = static_cast<double>(load<T>(row(index) + field.offset)); });
  return result;
}

Vector3 Records::point(std::size_t index) const {
  return {value(index, schema.axis(0)), value(index, schema.axis(1)), value(index, schema.axis(2))};
}

void Records::adopt(Bytes file, std::size_t offset, std::uint64_t claimed) {
  const std::size_t held = (file.size() - offset) / schema.stride;
  if (claimed > held)
    throw InputError(std::format("the header claims {}, but the file holds {}.", counted(claimed, "point"), held));
  bytes = std::move(file);
  start = offset;
  count = static_cast<std::size_t>(claimed);
}

void Records::interleave() {
  const std::size_t rows = count;
  const std::size_t stride = schema.stride;
  Bytes interleaved(rows * stride);
  for (const Field& field : schema.fields) {
    const std::uint8_t* from = row(0) + field.offset * rows;
    std::uint8_t* to = interleaved.data() + field.offset;
    const auto copy = [&](auto size) {
      for (std::size_t i = 0; i < rows; ++i) std::memcpy(to + i * stride, from + i * size, size);
    };
    // A size known at compile time turns the usual case into plain moves.
    field.bytes() == 4 ? copy(std::integral_constant<std::size_t, 4>()) : copy(field.bytes());
  }
  bytes = std::move(interleaved);
  start = 0;
}

}  // namespace stillmap

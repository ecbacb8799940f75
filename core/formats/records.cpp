#include "core/formats/records.h"

#include <algorithm>
#include <cmath>

#include "core/formats/messages.h"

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
  return parse_number(plain) ? "column_" + plain : plain;
}

/// Calls `use` with `size`, as a constant if it is a usual one, which turns copies into plain moves.
template <class Use>
void with_constant_size(std::size_t size, const Use& use) {
  if (size == 2) return use(std::integral_constant<std::size_t, 2>());
  if (size == 4) return use(std::integral_constant<std::size_t, 4>());
  if (size == 8) return use(std::integral_constant<std::size_t, 8>());
  use(size);
}

void interleave_fields(const Schema& schema, const std::uint8_t* columns, std::size_t count, std::uint8_t* rows) {
  for (const IndexRange block : split_range(count, kRowsPerBlock)) {
    for (const Field& field : schema.fields) {
      const std::uint8_t* from = columns + field.offset * count;
      with_constant_size(field.bytes(), [=, to = rows + field.offset, stride = schema.stride](auto size) {
        for (std::size_t i = block.begin; i < block.end; ++i) std::memcpy(to + i * stride, from + i * size, size);
      });
    }
  }
}

/// The usual x, y, z and intensity, in a form that compiles to vector shuffles.
void interleave_four_words(const std::uint8_t* __restrict columns, std::size_t count, std::uint8_t* __restrict rows) {
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t field = 0; field < 4; ++field)
      store(rows + 4 * (4 * i + field), load<std::uint32_t>(columns + 4 * (field * count + i)));
  }
}

void apply_scale(const Field& field, std::span<double> values) {
  const double scale = field.scale;
  const double origin = field.origin;
  const double steps = std::round(1 / scale);  // in one unit
  const double origin_steps = origin * steps;
  if (1 / steps == scale && origin_steps == std::round(origin_steps)) {
    // Dividing gives the decimal that was meant, where multiplying by 0.01 can give 289814.15000000002.
    for (double& value : values) value = (value + origin_steps) / steps;
  } else {
    for (double& value : values) value = value * scale + origin;
  }
}

template <class T>
T nearest_value(double value) {
  if constexpr (std::is_integral_v<T>) {
    using Limits = std::numeric_limits<T>;
    value = std::rint(value);
    if (value >= static_cast<double>(Limits::max())) return Limits::max();
    if (!(value > static_cast<double>(Limits::min()))) return std::isnan(value) ? 0 : Limits::min();
  }
  return static_cast<T>(value);
}

template <class Word>
void swap_words(std::uint8_t* place, std::size_t stride, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i, place += stride) store(place, std::byteswap(load<Word>(place)));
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
  while (find(plain) != nullptr) plain += std::format("_{}", fields.size() + 1);
  const std::size_t offset = stride;
  pad(std::min<std::uint64_t>(count, kLongestRecord + 1) * type.size);
  fields.push_back({.name = plain, .type = type, .count = static_cast<std::size_t>(count), .offset = offset});
}

void Schema::pad(std::uint64_t bytes) {
  if (bytes > kLongestRecord - stride) throw InputError(std::format("a point takes over {} bytes.", kLongestRecord));
  stride += static_cast<std::size_t>(bytes);
}

const Field* Schema::find(std::string_view name) const {
  const auto found = std::ranges::find_if(fields, [&](const Field& field) { return same_name(field.name, name); });
  return found == fields.end() ? nullptr : &*found;
}

std::vector<std::string> Schema::names() const {
  std::vector<std::string> all;
  all.reserve(fields.size());
  for (const Field& field : fields) all.push_back(field.name);
  return all;
}

bool Schema::has_float32_axes() const {
  return std::ranges::all_of(axes, [&](std::size_t field) { return fields[field].value_type().fits_float(); });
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
  return {Names{"x", "px", "point_x", "position_x", "pos_x", "coord_x", "x_coord", "points_0", "points_xyz_0",
                "easting", "x1"},
          Names{"y", "py", "point_y", "position_y", "pos_y", "coord_y", "y_coord", "points_1", "points_xyz_1",
                "northing", "y1"},
          Names{"z", "pz", "point_z", "position_z", "pos_z", "coord_z", "z_coord", "points_2", "points_xyz_2",
                "elevation", "z1"}};
}

std::string default_column_name(std::size_t column, std::size_t columns) {
  if (column < 3) return {"xyz"[column]};
  return columns == 4 ? "intensity" : std::format("column_{}", column + 1);
}

double Records::value(std::size_t index, const Field& field) const {
  double result = 0;
  get(field, index, {&result, 1});
  return result;
}

Vector3 Records::point(std::size_t index) const {
  return {value(index, schema.axis(0)), value(index, schema.axis(1)), value(index, schema.axis(2))};
}

void Records::get(const Field& field, std::size_t first, std::span<double> values) const {
  if (values.empty()) return;
  const std::uint8_t* from = row(first) + field.offset;
  const std::size_t stride = schema.stride;
  if (field.bits != 0) {
    const unsigned mask = (1U << field.bits) - 1;
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = (from[i * stride] >> field.first_bit) & mask;
    return;
  }
  field.type.visit([&]<class T>(T) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<double>(load<T>(from + i * stride));
  });
  if (field.is_scaled()) apply_scale(field, values);
}

void Records::set(const Field& field, std::size_t first, std::span<const double> values) {
  if (values.empty()) return;
  std::uint8_t* to = row(first) + field.offset;
  const std::size_t stride = schema.stride;
  if (field.bits != 0) {
    const unsigned mask = (1U << field.bits) - 1;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const unsigned value = std::min<unsigned>(nearest_value<std::uint8_t>(values[i]), mask);
      to[i * stride] = (to[i * stride] & ~(mask << field.first_bit)) | (value << field.first_bit);
    }
    return;
  }
  field.type.visit([=, is_scaled = field.is_scaled(), scale = field.scale, origin = field.origin]<class T>(T) {
    for (std::size_t i = 0; i < values.size(); ++i)
      store(to + i * stride, nearest_value<T>(is_scaled ? (values[i] - origin) / scale : values[i]));
  });
}

void Records::adopt(Bytes file, std::size_t offset, std::uint64_t claimed) {
  const std::size_t held = (file.size() - offset) / schema.stride;
  if (claimed > held) {
    throw InputError(std::format("the header claims {}, but the file holds {} and ends at byte {}.",
                                 counted(claimed, "point"), held, file.size()));
  }
  bytes = std::move(file);
  start = offset;
  count = static_cast<std::size_t>(claimed);
}

void Records::interleave() {
  const std::size_t stride = schema.stride;
  Bytes interleaved(count * stride);
  const bool has_only_words = std::ranges::all_of(schema.fields, [](const Field& field) { return field.bytes() == 4; });
  if (has_only_words && schema.fields.size() == 4 && stride == 16) {
    interleave_four_words(row(0), count, interleaved.data());
  } else {
    interleave_fields(schema, row(0), count, interleaved.data());
  }
  bytes = std::move(interleaved);
  start = 0;
}

void Records::swap_bytes(std::span<const Field> fields) {
  if (fields.empty()) return;
  for (const IndexRange block : split_range(count, kRowsPerBlock)) {
    for (const Field& field : fields) {
      for (std::size_t element = 0; element < field.count; ++element) {
        std::uint8_t* place = row(block.begin) + field.offset + element * field.type.size;
        if (field.type.size == 2) swap_words<std::uint16_t>(place, schema.stride, block.size());
        if (field.type.size == 4) swap_words<std::uint32_t>(place, schema.stride, block.size());
        if (field.type.size == 8) swap_words<std::uint64_t>(place, schema.stride, block.size());
      }
    }
  }
}

void Records::check_surplus(std::size_t end) {
  const std::size_t surplus = (end - start) / schema.stride - count;
  if (std::any_of(row(count), row(count + surplus), [](std::uint8_t byte) { return byte != 0; }))
    warnings.emplace_back("has data after the points that its header counts, which is not read.");
}

}  // namespace stillmap

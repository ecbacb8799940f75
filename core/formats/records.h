#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <optional>
#include <string>
#include <vector>

#include "core/base/buffer.h"
#include "core/cloud/geometry.h"
#include "core/formats/text.h"

namespace stillmap {

static_assert(std::endian::native == std::endian::little, "Records are copied to and from little-endian files.");

/// Under this magnitude, float32 rounds a coordinate by at most a quarter of a millimetre.
constexpr double kFloat32Reach = 8192;

/// A type of number, in the terms that PCD uses.
struct Scalar {
  char kind = 'F';  // F, I or U
  std::size_t size = 4;

  [[nodiscard]] bool is_valid() const;
  [[nodiscard]] bool fits_double() const { return kind == 'F' || size < 8; }
  [[nodiscard]] bool fits_float() const { return size < 4 || (kind == 'F' && size == 4); }
  bool operator==(const Scalar&) const = default;

  /// Calls `use` with a zero of this type.
  template <class Use>
  void visit(const Use& use) const {
    if (kind == 'F') return size == 4 ? use(float{}) : use(double{});
    if (size == 1) return kind == 'I' ? use(std::int8_t{}) : use(std::uint8_t{});
    if (size == 2) return kind == 'I' ? use(std::int16_t{}) : use(std::uint16_t{});
    if (size == 4) return kind == 'I' ? use(std::int32_t{}) : use(std::uint32_t{});
    return kind == 'I' ? use(std::int64_t{}) : use(std::uint64_t{});
  }
};

constexpr Scalar kFloat32{'F', 4};
constexpr Scalar kFloat64{'F', 8};

template <class T>
T load(const std::uint8_t* place) {
  T value;
  std::memcpy(&value, place, sizeof value);
  return value;
}

template <class T>
void store(std::uint8_t* place, T value) {
  std::memcpy(place, &value, sizeof value);
}

struct Field {
  std::string name;
  Scalar type;
  std::size_t count = 1;
  std::size_t offset = 0;  // bytes into the record

  [[nodiscard]] std::size_t bytes() const { return type.size * count; }
  bool operator==(const Field&) const = default;
};

/// The fields of a record. Bytes that no field covers are padding.
struct Schema {
  static constexpr std::size_t kLongestRecord = 1U << 16U;
  static constexpr std::size_t kMostFields = 1024;

  std::vector<Field> fields;
  std::size_t stride = 0;
  std::array<std::size_t, 3> axes{0, 1, 2};  // the fields that hold x, y and z
  bool untyped = false;                      // the file gave no types, so float64 was taken

  /// Appends a field, under a name that is unique and that every format can hold.
  void add(std::string_view name, Scalar type, std::uint64_t count = 1);
  void pad(std::uint64_t bytes);

  /// Ignores case. Null if absent.
  [[nodiscard]] const Field* find(std::string_view name) const;
  [[nodiscard]] const Field& axis(std::size_t index) const { return fields[axes.at(index)]; }
  [[nodiscard]] std::vector<std::string> names() const;

  /// Sets `axes` by name, or refuses.
  void locate_axes();

  bool operator==(const Schema&) const = default;
};

/// The spellings of x, y and z.
std::array<Names, 3> axis_names();

/// For columns without names: x, y, z, then "intensity" for the last of four, or "column_4" and so on.
std::string default_column_name(std::size_t column, std::size_t columns);

/// A cloud as its file holds it, every field included.
struct Records {
  Schema schema;
  std::size_t count = 0;
  Bytes bytes;
  std::size_t start = 0;  // lets `bytes` be the file itself, header and all
  std::optional<Pose> viewpoint;
  std::vector<std::string> warnings;  // each reads on from the file's name

  [[nodiscard]] const std::uint8_t* row(std::size_t index) const {
    return bytes.data() + start + index * schema.stride;
  }
  std::uint8_t* row(std::size_t index) { return bytes.data() + start + index * schema.stride; }

  [[nodiscard]] double value(std::size_t index, const Field& field) const;
  [[nodiscard]] Vector3 point(std::size_t index) const;

  /// Takes the `claimed` records that begin at `offset`, or refuses if the file is too short for them.
  void adopt(Bytes file, std::size_t offset, std::uint64_t claimed);

  /// Rearranges bytes that hold all of one field, then all of the next, into records.
  void interleave();
};

}  // namespace stillmap

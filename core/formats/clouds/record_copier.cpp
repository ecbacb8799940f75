#include "core/formats/clouds/record_copier.h"

#include <algorithm>
#include <limits>

#include "core/base/index_range.h"

namespace stillmap {
namespace {

using Rows = std::span<const std::uint32_t>;
using Triple = std::array<const Field*, 3>;

Triple axes_of(const Schema& schema) { return {&schema.axis(0), &schema.axis(1), &schema.axis(2)}; }

bool is_axis(const Schema& schema, const Field& field) { return std::ranges::contains(axes_of(schema), &field); }

std::optional<Triple> normals_of(const Schema& schema) {
  for (const std::string prefix : {"normal_", "n"}) {
    const Triple found{schema.find(prefix + 'x'), schema.find(prefix + 'y'), schema.find(prefix + 'z')};
    const auto is_usable = [](const Field* field) {
      return field != nullptr && field->value_type().kind == 'F' && field->count == 1;
    };
    if (std::ranges::all_of(found, is_usable)) return found;
  }
  return std::nullopt;
}

/// The name for a field that no one type can share with its namesakes in other scans.
std::string name_with_type(const Field& field) {
  return std::format("{}_{}{}", field.name, field.value_type().kind, field.value_type().size);
}

void merge_field(const Field& field, std::vector<Field>& merged) {
  const auto namesake = std::ranges::find_if(merged, [&](const Field& f) { return same_name(f.name, field.name); });
  if (namesake == merged.end()) {
    merged.push_back(field);
  } else if (namesake->type != field.type && (!namesake->type.fits_double() || !field.type.fits_double())) {
    merge_field({.name = name_with_type(field), .type = field.type, .count = field.count}, merged);
  } else {
    const Scalar wide = namesake->type.fits_float() && field.type.fits_float() ? kFloat32 : kFloat64;
    if (namesake->type != field.type) namesake->type = wide;
    namesake->count = std::max(namesake->count, field.count);
  }
}

/// For each field of `target`, the one of `source` that supplies it. Null if none does.
std::vector<const Field*> match_fields(const Schema& source, const Schema& target) {
  std::vector<const Field*> suppliers(target.fields.size());
  for (const Field& field : source.fields) {
    if (is_axis(source, field)) continue;
    const Field* home = target.find(name_with_type(field));
    if (home == nullptr || source.find(home->name) != nullptr) home = target.find(field.name);
    if (home != nullptr) suppliers[static_cast<std::size_t>(home - target.fields.data())] = &field;
  }
  for (std::size_t axis = 0; axis < 3; ++axis) suppliers[target.axes[axis]] = &source.axis(axis);
  return suppliers;
}

/// Copies each run of consecutive rows at once.
void gather_rows(const Records& source, Rows rows, std::uint8_t* to) {
  const std::size_t stride = source.schema.stride;
  for (std::size_t first = 0, last = 0; first < rows.size(); first = last) {
    for (++last; last < rows.size() && rows[last] == rows[last - 1] + 1;) ++last;
    std::memcpy(to + first * stride, source.row(rows[first]), (last - first) * stride);
  }
}

/// Converts a few rows at a time, from `block` to those of `target` from `first` on.
struct BlockConverter {
  Records block;
  Records& target;
  std::size_t first = 0;
  std::array<std::array<double, kRowsPerBlock>, 3> buffers{};

  std::span<double> values(std::size_t axis) { return std::span(buffers[axis]).first(block.count); }

  void copy(const Field* from, const Field& to) {
    for (std::size_t i = 0; i < to.count; ++i) {
      const auto element = [i](Field field) {
        field.offset += i * field.type.size;
        return field;
      };
      if (from == nullptr || i >= from->count) {
        std::ranges::fill(values(0), std::numeric_limits<double>::quiet_NaN());
      } else if (from->type == to.type && !from->is_packed() && !to.is_packed()) {
        copy_bits(from->offset + i * to.type.size, to.offset + i * to.type.size, to.type);
        continue;
      } else {
        block.get(element(*from), 0, values(0));
      }
      target.set(element(to), first, values(0));
    }
  }

  /// A double would round long integers, and change the NaNs that hold colours.
  void copy_bits(std::size_t from, std::size_t to, Scalar type) {
    type.visit([in = block.row(0) + from, out = target.row(first) + to, in_stride = block.schema.stride,
                out_stride = target.schema.stride, count = block.count]<class T>(T) {
      for (std::size_t i = 0; i < count; ++i) std::memcpy(out + i * out_stride, in + i * in_stride, sizeof(T));
    });
  }

  void move(const Triple& from, const Triple& to, const Pose& pose) {
    for (std::size_t axis = 0; axis < 3; ++axis) block.get(*from[axis], 0, values(axis));
    for (std::size_t i = 0; i < block.count; ++i) {
      const Vector3 moved = apply(pose, {buffers[0][i], buffers[1][i], buffers[2][i]});
      for (int axis = 0; axis < 3; ++axis) buffers[axis][i] = moved[axis];
    }
    for (std::size_t axis = 0; axis < 3; ++axis) target.set(*to[axis], first, values(axis));
  }
};

}  // namespace

Schema merge_schemas(std::span<const Schema* const> sources, Scalar coordinates) {
  std::vector<Field> fields{{"x", coordinates}, {"y", coordinates}, {"z", coordinates}};
  Schema merged{.untyped = true};
  for (const Schema* source : sources) {
    merged.untyped = merged.untyped && source->untyped;
    for (const Field& field : source->fields) {
      if (!is_axis(*source, field)) merge_field({field.name, field.value_type(), field.count}, fields);
    }
  }
  for (const Field& field : fields) merged.add(field.name, field.type, field.count);
  return merged;
}

Schema plain_schema(const Schema& schema) {
  Schema plain{.axes = schema.axes};
  for (const Field& field : schema.fields) plain.add(field.name, field.value_type(), field.count);
  return plain;
}

std::vector<std::string> lost_fields(const Schema& wanted, const Schema& stored) {
  std::vector<std::string> lost;
  for (const Field& field : wanted.fields) {
    const Field* home = stored.find(field.name);
    const bool is_kept = home != nullptr && home->count >= field.count &&
                         (home->value_type() == field.type || field.type.fits_float() ||
                          (home->type == kFloat64 && field.type.fits_double()));
    if (!is_kept && !is_axis(wanted, field)) lost.push_back(field.name);
  }
  return lost;
}

Records copy_records(const Records& source, Rows rows, const Schema& schema, const Pose& pose) {
  Records target{.schema = schema, .count = rows.size(), .bytes = Bytes(rows.size() * schema.stride)};
  const bool moves = pose.matrix() != Eigen::Matrix4d::Identity();
  if (!moves && schema == source.schema) {
    gather_rows(source, rows, target.row(0));
    return target;
  }
  const auto suppliers = match_fields(source.schema, schema);
  const auto normals = moves ? normals_of(source.schema) : std::nullopt;
  const auto new_normals = normals ? normals_of(schema) : std::nullopt;
  const std::size_t block_bytes = std::min(rows.size(), kRowsPerBlock) * source.schema.stride;
  BlockConverter converter{.block = {.schema = source.schema, .bytes = Bytes(block_bytes)}, .target = target};
  for (const IndexRange block : split_range(rows.size(), kRowsPerBlock)) {
    converter.first = block.begin;
    converter.block.count = block.size();
    gather_rows(source, rows.subspan(block.begin, block.size()), converter.block.row(0));
    std::memset(target.row(block.begin), 0, block.size() * schema.stride);
    for (std::size_t i = 0; i < suppliers.size(); ++i) {
      if (!moves || !is_axis(schema, schema.fields[i])) converter.copy(suppliers[i], schema.fields[i]);
    }
    if (moves) converter.move(axes_of(source.schema), axes_of(schema), pose);
    if (new_normals) converter.move(*normals, *new_normals, Pose(pose.linear()));
  }
  return target;
}

}  // namespace stillmap

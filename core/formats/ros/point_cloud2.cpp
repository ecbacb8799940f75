#include "core/formats/ros/point_cloud2.h"

#include "core/formats/messages.h"

namespace stillmap::ros {
namespace {

/// PointField's datatypes, from 1. The last three are INT64, UINT64 and BOOL.
constexpr std::array<Scalar, 11> kDatatypes{
    {{'I', 1}, {'U', 1}, {'I', 2}, {'U', 2}, {'I', 4}, {'U', 4}, kFloat32, kFloat64, {'I', 8}, {'U', 8}, {'U', 1}}};

/// Fields may come in any order, with gaps, and may share bytes.
Schema read_point_fields(MessageReader& message) {
  Schema schema;
  for (auto left = message.read<std::uint32_t>(); left > 0; --left) {
    const std::string name = message.text();
    const auto offset = message.read<std::uint32_t>();
    const std::size_t datatype = message.read<std::uint8_t>();
    const auto count = message.read<std::uint32_t>();
    if (name.empty() || name == "_") continue;  // PCL's padding
    if (datatype == 0 || datatype > kDatatypes.size())
      throw InputError(std::format("the field {} has the unknown datatype {}.", excerpt(name), datatype));
    schema.add(name, kDatatypes[datatype - 1], std::max(count, 1U));  // some drivers leave the count at 0
    schema.fields.back().offset = offset;
  }
  return schema;
}

void set_point_step(Schema& schema, std::uint32_t point_step) {
  schema.stride = 0;
  schema.pad(point_step);
  for (const Field& field : schema.fields) {
    if (std::uint64_t{field.offset} + field.bytes() > point_step)
      throw InputError(std::format("the field {} lies outside a point's {} bytes.", field.name, point_step));
  }
  schema.locate_axes();
}

/// One of each group that shares its bytes, as rgb and rgba do.
std::vector<Field> distinct_fields(std::vector<Field> fields) {
  std::ranges::stable_sort(fields, {}, &Field::offset);
  fields.erase(std::ranges::unique(fields, {}, &Field::offset).begin(), fields.end());
  return fields;
}

}  // namespace

PointCloud2 read_point_cloud2(Bytes message, Serialisation serialisation) {
  MessageReader reader(message, serialisation);
  PointCloud2 cloud{.header = reader.header()};
  Records& records = cloud.records;
  const std::uint64_t height = reader.read<std::uint32_t>();
  const std::uint64_t width = reader.read<std::uint32_t>();
  records.schema = read_point_fields(reader);
  const bool is_big_endian = reader.read<std::uint8_t>() != 0;
  const auto point_step = reader.read<std::uint32_t>();
  const auto row_step = reader.read<std::uint32_t>();
  const auto data = reader.bytes();
  if (width * height == 0 && (records.schema.fields.empty() || point_step == 0)) {
    records.schema = {};
    for (const char* axis : {"x", "y", "z"}) records.schema.add(axis, kFloat32);
    return cloud;
  }
  set_point_step(records.schema, point_step);

  const std::size_t held = data.size() / point_step;
  if (width * height > held)
    throw InputError(std::format("the message claims {}, but holds {}.", counted(width * height, "point"), held));
  records.count = static_cast<std::size_t>(width * height);
  records.start = static_cast<std::size_t>(data.data() - message.data());
  records.bytes = std::move(message);

  // Drivers get row_step wrong, so it counts only where the data has room for padding.
  const std::uint64_t row_bytes = width * point_step;
  if (records.count > 0 && row_step > row_bytes && data.size() > height * row_bytes) {
    if ((height - 1) * row_step + row_bytes > data.size())
      throw InputError(std::format("the message claims {} of {} bytes, but holds {} bytes.", counted(height, "row"),
                                   row_step, data.size()));
    for (std::size_t row = 1; row < height; ++row)
      std::memmove(records.row(0) + row * row_bytes, records.row(0) + row * row_step, row_bytes);
  } else if (held > records.count) {
    records.warnings.emplace_back("holds more data than its width and height allow for, which is ignored.");
  }
  if (is_big_endian) records.swap_bytes(distinct_fields(records.schema.fields));
  return cloud;
}

}  // namespace stillmap::ros

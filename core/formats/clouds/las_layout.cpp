#include "core/formats/clouds/las_layout.h"

#include <algorithm>

#include "core/formats/clouds/text_cloud.h"
#include "core/formats/messages.h"

namespace stillmap::las {
namespace {

constexpr Scalar kByte{'U', 1};
constexpr Scalar kWord{'U', 2};

/// Extra bytes number these from 1, and then again as arrays of two and of three.
constexpr std::array<Scalar, 10> kExtraTypes{
    {{'U', 1}, {'I', 1}, {'U', 2}, {'I', 2}, {'U', 4}, {'I', 4}, {'U', 8}, {'I', 8}, {'F', 4}, {'F', 8}}};

/// Bytes into the description of an extra field.
enum DescriptionPlace : std::uint8_t { kType = 2, kOptions = 3, kName = 4, kScale = 112, kOrigin = 136, kRemark = 160 };
enum DescriptionOption : std::uint8_t { kHasScale = 8, kHasOrigin = 16 };

/// Marks an extra field that holds a standard one's values, because that one's own type would round them.
constexpr std::string_view kStandsIn = "Unrounded standard field";
constexpr std::string_view kStandInEnding = "_exact";

/// laspy calls the bytes of bit fields so, and cannot read a file with an extra field of the same name.
bool is_name_of_bits(std::string_view name) {
  return name == "bit_fields" || name == "raw_classification" || name == "classification_flags";
}

/// Adds a byte of bit fields, lowest first.
void add_bits(Schema& schema, std::initializer_list<std::pair<const char*, std::uint8_t>> parts) {
  std::uint8_t first_bit = 0;
  for (const auto& [name, bits] : parts) {
    schema.fields.push_back(
        {.name = name, .type = kByte, .offset = schema.stride, .first_bit = first_bit, .bits = bits});
    first_bit += bits;
  }
  schema.pad(1);
}

void add_old_fields(Schema& schema) {
  add_bits(schema,
           {{"return_number", 3}, {"number_of_returns", 3}, {"scan_direction_flag", 1}, {"edge_of_flight_line", 1}});
  add_bits(schema, {{"classification", 5}, {"synthetic", 1}, {"key_point", 1}, {"withheld", 1}});
  schema.add("scan_angle_rank", {'I', 1});
  schema.add("user_data", kByte);
}

void add_new_fields(Schema& schema) {
  add_bits(schema, {{"return_number", 4}, {"number_of_returns", 4}});
  add_bits(schema, {{"synthetic", 1},
                    {"key_point", 1},
                    {"withheld", 1},
                    {"overlap", 1},
                    {"scanner_channel", 2},
                    {"scan_direction_flag", 1},
                    {"edge_of_flight_line", 1}});
  schema.add("classification", kByte);
  schema.add("user_data", kByte);
  schema.add("scan_angle", {'I', 2});
}

void add_described_field(std::string_view description, Schema& schema) {
  const auto code = number_at<std::uint8_t>(description, kType);
  const auto options = number_at<std::uint8_t>(description, kOptions);
  const std::string_view name = fixed_text(description.substr(kName, kNameSize));
  if (code == 0) {  // bytes of no stated type, counted by the options
    if (options > 0) schema.add(name, kByte, options);
    return;
  }
  if (code > 3 * kExtraTypes.size())
    throw InputError(std::format("the extra field {} has the type {}, which LAS does not have.", excerpt(name), code));
  const Field whole{std::string(name), kExtraTypes[(code - 1U) % 10], 1 + (code - 1U) / 10};
  std::size_t place = 0;
  for (const std::string& element : element_names(whole)) {
    schema.add(element, whole.type);
    Field& field = schema.fields.back();
    const auto number = [&](DescriptionOption option, DescriptionPlace first, double absent) {
      const auto value = number_at<double>(description, first + place);
      return (options & option) != 0 && std::isnormal(value) ? value : absent;
    };
    field.scale = number(kHasScale, kScale, 1);
    field.origin = number(kHasOrigin, kOrigin, 0);
    place += sizeof(double);
  }

  if (fixed_text(description.substr(kRemark)) != kStandsIn || whole.count > 1) return;
  const std::string_view own_name = name.substr(0, name.rfind(kStandInEnding));
  const Field* standard = schema.find(own_name);
  if (standard == nullptr) {
    if (is_name_of_bits(own_name)) schema.fields.back().name = own_name;
    return;
  }
  const auto index = static_cast<std::size_t>(standard - schema.fields.data());
  if (index < 3 || index + 1 == schema.fields.size()) return;
  schema.fields.back().name = standard->name;
  schema.fields[index] = schema.fields.back();
  schema.fields.pop_back();
}

}  // namespace

Schema standard_schema(std::size_t point_format) {
  const auto is_one_of = [&](std::initializer_list<std::size_t> formats) {
    return std::ranges::contains(formats, point_format);
  };
  Schema schema;
  for (const char* axis : {"x", "y", "z"}) schema.add(axis, {'I', 4});
  schema.add("intensity", kWord);
  point_format < kFirstNewFormat ? add_old_fields(schema) : add_new_fields(schema);
  schema.add("point_source_id", kWord);
  if (!is_one_of({0, 2})) schema.add("gps_time", kFloat64);
  if (is_one_of({2, 3, 5, 7, 8, 10})) {
    for (const char* colour : {"red", "green", "blue"}) schema.add(colour, kWord);
  }
  if (is_one_of({8, 10})) schema.add("nir", kWord);
  if (is_one_of({4, 5, 9, 10})) {
    schema.add("wavepacket_index", kByte);
    schema.add("wavepacket_offset", {'U', 8});
    schema.add("wavepacket_size", {'U', 4});
    for (const char* name : {"return_point_wave_location", "x_t", "y_t", "z_t"}) schema.add(name, kFloat32);
  }
  return schema;
}

const Field* standard_namesake(const Schema& standard, const Field& field) {
  const auto others = std::span(standard.fields).subspan(3);
  const auto found = std::ranges::find(others, field_key(field.name), [](const Field& f) { return field_key(f.name); });
  return found == others.end() || field.count != 1 ? nullptr : &*found;
}

void add_extra_fields(std::string_view descriptions, std::size_t point_size, Schema& schema) {
  // Programs that strip the extra bytes often leave their descriptions behind.
  for (; descriptions.size() >= kDescriptionSize && schema.stride < point_size;
       descriptions.remove_prefix(kDescriptionSize))
    add_described_field(descriptions.substr(0, kDescriptionSize), schema);
  if (schema.stride > point_size) {
    throw InputError(std::format("the header gives a point {}, but its fields take {}.", counted(point_size, "byte"),
                                 schema.stride));
  }
  if (schema.stride < point_size) schema.add("extra_bytes", kByte, point_size - schema.stride);
}

std::string describe_extra_fields(const Schema& schema, const Schema& standard) {
  std::string all;
  for (const Field& field : schema.fields) {
    if (field.offset < standard.stride) continue;
    const Field* namesake =
        field.count == 1 && is_name_of_bits(field.name) ? &field : standard_namesake(standard, field);
    for (const std::string& name : element_names(field)) {
      std::string description(kDescriptionSize, '\0');
      put_number<std::uint8_t>(description, kType,
                               std::ranges::find(kExtraTypes, field.type) - kExtraTypes.begin() + 1);
      put_text(description, kName, kNameSize,
               namesake == nullptr ? name : namesake->name + std::string(kStandInEnding));
      if (namesake != nullptr) put_text(description, kRemark, kNameSize, kStandsIn);
      all += description;
    }
  }
  return all;
}

}  // namespace stillmap::las

// How a cloud's fields become a LAS point.
#include <algorithm>
#include <cmath>

#include "core/base/index_range.h"
#include "core/formats/clouds/crs.h"
#include "core/formats/clouds/las_layout.h"
#include "core/formats/clouds/text_cloud.h"

namespace stillmap {
namespace las {
namespace {

const Field* find_key(const Schema& schema, std::string_view key) {
  const auto found = std::ranges::find(schema.fields, key, [](const Field& field) { return field_key(field.name); });
  return found == schema.fields.end() || found->count != 1 ? nullptr : &*found;
}

/// PCL's colour: blue, green and red in the low bytes of one number.
const Field* packed_colour(const Schema& schema) {
  const Field* colour = find_key(schema, "rgb") != nullptr ? find_key(schema, "rgb") : find_key(schema, "rgba");
  return colour != nullptr && colour->type.size == 4 && find_key(schema, "red") == nullptr ? colour : nullptr;
}

/// The finest power of ten, down to the 1e-7 that degrees need, at which int32 spans the cloud.
void choose_scale(double low, double high, Field& axis) {
  if (low > high) low = high = 0;
  axis.origin = std::round((low + high) / 2);
  for (const double scale : {1e-7, 1e-6, 1e-5, 1e-4, 1e-3}) {
    axis.scale = scale;
    if (std::max(high - axis.origin, axis.origin - low) / scale < INT32_MAX) return;
  }
  throw InputError("LAS cannot span over 4,294 km to a millimetre; write .pcd, .ply, .npy or .csv.");
}

/// Whether every value of the cloud's field fits `place`: by their types, or else by the survey.
bool fits(const CloudOutline& cloud, std::size_t field, const Field& place) {
  const Scalar type = cloud.schema.fields[field].type;
  if (type == place.type && place.bits == 0) return true;
  if (place.type.kind == 'F') return place.type == kFloat64 ? type.fits_double() : type.fits_float();
  if (!cloud.survey) return false;
  const ValueRange& range = cloud.survey->ranges[field];
  const int bits = place.bits != 0 ? place.bits : std::min(8 * static_cast<int>(place.type.size), 53);
  const double lowest = place.type.kind == 'I' ? -std::ldexp(1.0, bits - 1) : 0;
  return range.is_whole && range.min >= lowest && range.max < lowest + std::ldexp(1.0, bits);
}

/// Sets a standard field to `fill(values)` of `from`, or of nothing.
template <class Fill>
void fill_field(Records& records, const Field& place, const Field* from, const Fill& fill) {
  std::array<double, kRowsPerBlock> buffer{};
  for (const IndexRange block : split_range(records.count, kRowsPerBlock)) {
    const auto values = std::span(buffer).first(block.size());
    if (from != nullptr) records.get(*from, block.begin, values);
    std::ranges::transform(values, values.begin(), fill);
    records.set(place, block.begin, values);
  }
}

/// Reflectances from 0 to 1 would all round to nothing.
double viewing_gain(const CloudOutline& cloud, const Field& field, const Field& place) {
  const auto index = static_cast<std::size_t>(cloud.schema.find(field.name) - cloud.schema.fields.data());
  const bool is_level = std::ranges::contains(Names{"intensity", "red", "green", "blue", "nir"}, place.name);
  return is_level && cloud.survey && cloud.survey->ranges[index].max <= 1 ? UINT16_MAX : 1;
}

}  // namespace

std::size_t choose_point_format(const CloudOutline& cloud) {
  if (cloud.has_las_layout) return cloud.las->point_format;
  const auto has = [&](std::string_view key) { return find_key(cloud.schema, key) != nullptr; };
  const bool has_colour = has("red") || packed_colour(cloud.schema) != nullptr;
  // The new formats may not have GeoTIFF keys.
  if (has("scananglerank") || (!cloud.crs.empty() && !is_wkt(cloud.crs))) {
    if (has("wavepacketindex")) return has_colour ? 5 : 4;
    return (has_colour ? 2 : 0) + (has("gpstime") ? 1 : 0);
  }
  if (has("wavepacketindex")) return has_colour || has("nir") ? 10 : 9;
  if (has("nir")) return 8;
  return has_colour ? 7 : 6;
}

}  // namespace las

Schema las_storable(const CloudOutline& cloud) {
  if (cloud.has_las_layout) return cloud.las->schema;
  const Schema standard = las::standard_schema(las::choose_point_format(cloud));
  Schema schema{.fields = {standard.fields.begin(), standard.fields.begin() + 3}, .stride = standard.stride};
  for (int axis = 0; axis < 3; ++axis)
    las::choose_scale(cloud.bounds.min()[axis], cloud.bounds.max()[axis], schema.fields[axis]);

  std::size_t room = UINT16_MAX / las::kDescriptionSize;  // for extra fields
  for (std::size_t i = 0; i < cloud.schema.fields.size(); ++i) {
    if (std::ranges::contains(cloud.schema.axes, i)) continue;
    const Field& field = cloud.schema.fields[i];
    const Field* place = las::standard_namesake(standard, field);
    const bool is_first = place != nullptr && las::find_key(schema, field_key(field.name)) == nullptr;
    // Each field is counted, so that what is left out does not depend on the survey.
    if (field.count > room || element_names(field).back().size() > las::kNameSize || (place != nullptr && !is_first))
      continue;
    room -= field.count;
    if (place != nullptr && las::fits(cloud, i, *place)) {
      schema.fields.push_back(*place);
      schema.fields.back().name = field.name;
    } else {
      schema.add(field.name, field.type, field.count);
    }
  }
  return schema;
}

/// Fills the standard fields that the records leave empty, since other programs look only there.
Bytes encode_las(Records records, const CloudOutline& cloud) {
  if (cloud.has_las_layout) return std::move(records.bytes);
  const Schema standard = las::standard_schema(las::choose_point_format(cloud));
  for (const Field& place : std::span(standard.fields).subspan(3)) {
    const Field* field = las::find_key(records.schema, field_key(place.name));
    if (field != nullptr && field->offset >= standard.stride) {
      las::fill_field(records, place, field,
                      [gain = las::viewing_gain(cloud, *field, place)](double v) { return v * gain; });
    } else if (field == nullptr && (place.name == "return_number" || place.name == "number_of_returns")) {
      las::fill_field(records, place, nullptr, [](double) { return 1; });
    }
  }
  if (const Field* colour = las::packed_colour(records.schema); colour != nullptr && standard.find("red") != nullptr) {
    Field channel{.type = {'U', 1}, .offset = colour->offset};
    for (const char* name : {"blue", "green", "red"}) {
      if (records.schema.find(name) == nullptr)
        las::fill_field(records, *standard.find(name), &channel, [](double level) { return level * 257; });
      ++channel.offset;
    }
  }
  return std::move(records.bytes);
}

}  // namespace stillmap

#include "core/formats/layouts/rig.h"

#include <algorithm>
#include <set>

#include "core/formats/json_values.h"
#include "core/formats/layouts/manifest.h"
#include "core/formats/messages.h"
#include "core/formats/paths.h"

namespace stillmap {
namespace {

/// Outputs go into a folder of this name, so it must not lead elsewhere.
std::string parse_name(const Json* value, std::size_t number) {
  if (value == nullptr) return std::format("sensor-{}", number);
  std::string name = text_in(value);
  const auto is_unfit = [](unsigned char c) { return c < ' ' || c == '/' || c == '\\' || c == ':'; };
  if (name.empty() || name.starts_with('.') || std::ranges::any_of(name, is_unfit))
    throw InputError("name must be text that can name a folder, without slashes, colons or a leading dot.");
  return name;
}

decltype(RigSensor::temperature) parse_temperature(const Json* value) {
  if (value == nullptr) return {};
  if (const auto degrees = number_in(value)) return *degrees;
  std::vector<double> each = numbers_in(value, value->size());
  if (each.empty()) throw InputError("temperature must be a number, or a list with one for each scan.");
  return each;
}

RigSensor parse_sensor(const Json* entry, std::size_t number, std::string_view rig_folder) {
  const std::string scans = text_in(member(entry, "scans"));
  if (scans.empty()) throw InputError("scans must be the path of a folder.");
  const Json* extrinsic = member(entry, "extrinsic");
  if (extrinsic == nullptr) throw InputError("it needs an extrinsic.");
  return {.name = parse_name(member(entry, "name"), number),
          .folder = resolve_path(rig_folder, scans),
          .extrinsic = parse_pose(extrinsic),
          .temperature = parse_temperature(member(entry, "temperature"))};
}

std::vector<RigSensor> parse_rig(const Json& top, std::string_view rig_folder) {
  const Json* entries = member(&top, "sensors");
  if (entries == nullptr || !entries->is_array() || entries->empty())
    throw InputError("a rig file needs a list of sensors that is not empty.");
  const Json* poses = member(&top, "poses");
  if (poses != nullptr && text_in(poses).empty()) throw InputError("poses must be the path of a pose file.");
  std::vector<RigSensor> sensors;
  std::set<std::string> names;
  for (const Json& entry : *entries) {
    const std::size_t number = sensors.size() + 1;
    sensors.push_back(
        blaming(std::format("sensor {}", number), [&] { return parse_sensor(&entry, number, rig_folder); }));
    if (poses != nullptr) sensors.back().poses = resolve_path(rig_folder, text_in(poses));
    if (!names.insert(lower_case(sensors.back().name)).second)
      throw InputError(std::format("two sensors are named {}.", excerpt(sensors.back().name)));
  }
  return sensors;
}

}  // namespace

bool is_rig(std::span<const std::uint8_t> file) {
  const Json top = parse_json(file);
  return member(&top, "sensors") != nullptr && member(&top, "frames") == nullptr;
}

std::vector<RigSensor> read_rig(const std::string& path, std::span<const std::uint8_t> file) {
  return blaming(path, [&] { return parse_rig(parse_json(file), folder_of(path)); });
}

}  // namespace stillmap

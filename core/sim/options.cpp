#include "core/sim/options.h"

#include <cmath>
#include <format>

#include "core/base/error.h"

namespace stillmap::sim {
namespace {

constexpr double kMaxScans = 100'000;

template <class Model>
const Model& find_model(std::span<const Model> models, std::string_view kind, std::string_view name) {
  std::string names;
  for (const Model& model : models) {
    if (model.name == name) return model;
    names += std::format("{}{}", names.empty() ? "" : ", ", model.name);
  }
  throw UsageError(std::format("The simulator has no {} \"{}\": choose from {}.", kind, name, names));
}

std::string read_name(const std::string& key, const Json& value) {
  if (!value.is_string())
    throw UsageError(std::format("The simulator's {} must be a name, not {}.", key, value.dump()));
  return value.get<std::string>();
}

template <class Number>
Number read_number(const std::string& key, const Json& value, double low, double high) {
  constexpr bool kWhole = std::is_integral_v<Number>;
  const double number = value.is_number() ? value.get<double>() : std::nan("");
  if (number >= low && number <= high && (!kWhole || number == std::floor(number))) return static_cast<Number>(number);
  throw UsageError(std::format("The simulator's {} must be a {} from {} to {}, not {}.", key,
                               kWhole ? "whole number" : "number", low, high, value.dump()));
}

void set_option(Options& options, const std::string& key, const Json& value) {
  if (key == "scene") {
    options.scene = read_name(key, value);
  } else if (key == "sensor") {
    options.sensor = read_name(key, value);
  } else if (key == "scans") {
    options.scans = read_number<std::size_t>(key, value, 1, kMaxScans);
  } else if (key == "seed") {
    options.seed = read_number<std::uint32_t>(key, value, 0, UINT32_MAX);
  } else if (key == "range_noise") {
    options.range_noise = read_number<double>(key, value, 0, 0.5);
  } else if (key == "dropout") {
    options.dropout = read_number<double>(key, value, 0, 0.95);
  } else if (key == "pose_noise") {
    options.pose_noise = read_number<double>(key, value, 0, 2);
  } else {
    throw UsageError(std::format("The simulator has no option \"{}\".", key));
  }
}

}  // namespace

Options parse_options(const Json& json) {
  if (!json.is_object())
    throw UsageError(std::format("The simulator's options must be an object, not {}.", json.dump()));
  Options options;
  for (const auto& [key, value] : json.items()) set_option(options, key, value);
  if (!scene_of(options).is_rig()) options.sensor = sensor_of(options).name;
  options.scans = options.scans.value_or(scene_of(options).scans);
  return options;
}

Json to_json(const Options& options) {
  return {{"scene", options.scene},
          {"sensor", options.sensor},
          {"scans", options.scans.value()},
          {"seed", options.seed},
          {"range_noise", options.range_noise},
          {"dropout", options.dropout},
          {"pose_noise", options.pose_noise}};
}

const SceneModel& scene_of(const Options& options) { return find_model(scene_models(), "scene", options.scene); }

const SensorModel& sensor_named(std::string_view name) { return find_model(sensor_models(), "sensor", name); }

const SensorModel& sensor_of(const Options& options) {
  return sensor_named(options.sensor.empty() ? scene_of(options).sensor : options.sensor);
}

}  // namespace stillmap::sim

#pragma once

#include "native/commands/commands.h"
#include "native/commands/parameter_flags.h"

// The command line of the Python package dynamic-object-removal, so that its users' scripts keep working.
namespace stillmap::cli {

struct ReferenceCommand {
  std::string algorithm = "box";
  std::string input_cloud;
  std::string input_objects;
  std::string calibration;
  std::optional<std::int64_t> timestamp;
  std::string input_map;
  std::string input_manifest;
  std::string output_cloud;
  std::string output_mask;
  std::string summary_json;
  std::string cloud_format = "auto";
  std::string objects_format = "auto";
  std::string preset;
  std::array<double, 3> sensor_origin{};
  bool skip_invalid = false;
  bool allow_undeskewed = false;
  HostOptions host;
  FlagValues parameters;
};

void run_reference(const ReferenceCommand& command);

}  // namespace stillmap::cli

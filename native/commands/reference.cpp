#include "native/commands/reference.h"

#include <algorithm>
#include <chrono>

#include "native/host/terminal.h"

namespace stillmap::cli {
namespace {

bool takes_manifest(const ReferenceCommand& command) {
  return command.algorithm == "fusion" || command.algorithm == "range_scan_ratio";
}

/// Which mistakes are usage errors and which are input errors follows the reference, for the exit code's sake.
void check_flags(const ReferenceCommand& command) {
  const std::string& algorithm = command.algorithm;
  if (command.output_cloud.empty()) throw UsageError("--output-cloud is required.");
  const bool has_fusion_flags = std::ranges::any_of(command.parameters, [](const auto& given) {
    return given.first.starts_with("--fusion-") && !given.second.empty();
  });
  if (algorithm != "fusion" && (has_fusion_flags || !command.preset.empty() || command.host.threads != 0))
    throw UsageError("--preset and the --fusion- flags need --algorithm fusion.");
  if (takes_manifest(command)) {
    if (!command.input_cloud.empty())
      throw InputError(std::format("{} takes --input-manifest in place of --input-cloud.", algorithm));
    if (command.input_manifest.empty()) throw InputError(std::format("{} needs --input-manifest.", algorithm));
  } else {
    if (!command.input_manifest.empty() || !command.output_mask.empty() || command.allow_undeskewed)
      throw UsageError(
          "--input-manifest, --output-mask and --allow-undeskewed need --algorithm fusion or range_scan_ratio.");
    if (command.input_cloud.empty()) throw UsageError(std::format("{} needs --input-cloud.", algorithm));
  }
  if (algorithm == "box" && command.input_objects.empty()) throw InputError("box needs --input-objects.");
  if (algorithm != "box" && command.input_map.empty())
    throw InputError(std::format("{} needs --input-map.", algorithm));
}

Request make_request(const ReferenceCommand& command) {
  Request request{.method = command.algorithm, .presets = {"reference"}};
  request.mode = command.algorithm == "box" || takes_manifest(command) ? Mode::kSequence : Mode::kSingle;
  if (command.preset == "short-window") request.presets.push_back(command.preset);
  add_flag_values(request, reference_flags(), command.parameters, command.host.quiet);
  return request;
}

Input make_input(const ReferenceCommand& command) {
  Input input{.host = command.host};
  OpenOptions& options = input.options;
  options.pose_options.reading = "as-given";
  if (command.cloud_format != "auto") options.cloud_format = command.cloud_format;
  if (command.algorithm == "box") {
    options.boxes = command.input_objects;
    if (command.objects_format != "auto") options.box_format = command.objects_format;
    options.calibration = command.calibration;
    options.box_stamp = command.timestamp;
    options.boxes_as_given = true;
    options.skip_invalid_boxes = command.skip_invalid;
  } else {
    options.map = command.input_map;
  }
  if (takes_manifest(command)) {
    options.manifest = command.input_manifest;
    options.allow_undeskewed = command.allow_undeskewed;
  } else {
    input.paths = {command.input_cloud};
    if (command.algorithm != "box") options.sensor_origin = Vector3(command.sensor_origin.data());
  }
  return input;
}

/// Scripts expect PCD as text, and NPY as a plain float64 array.
std::string output_format(const ReferenceCommand& command) {
  const std::string_view named = command.cloud_format == "auto" ? std::string_view() : command.cloud_format;
  const std::string name(format_to_write(command.output_cloud, named).name);
  if (name == "pcd") return "pcd-ascii";
  return name == "npy" ? "npy-plain" : name;
}

void add_manifest_keys(const ReferenceCommand& command, Scene& scene, Json& summary) {
  const auto whole = [](const std::string& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path)).string();
  };
  summary.update({{"scan_count", scene.scans().size()},
                  {"scan_points", scene.scans().point_count()},
                  {"sensor_profile", scene.describe().at("sensor_profile")},
                  {"preset", command.preset.empty() ? Json() : Json(command.preset)},
                  {"allow_undeskewed", command.allow_undeskewed},
                  {"input_map", whole(command.input_map)},
                  {"input_manifest", whole(command.input_manifest)},
                  {"output_cloud", whole(command.output_cloud)},
                  {"version", STILLMAP_VERSION},
                  {"filter_seconds", summary.at("compute_ms").get<double>() / 1000}});
}

}  // namespace

void run_reference(const ReferenceCommand& command) {
  const auto start = std::chrono::steady_clock::now();
  check_flags(command);
  const auto on_summary = [&](Json& summary, Scene& scene) {
    summary["algorithm"] = command.algorithm;
    if (!takes_manifest(command)) return;
    add_manifest_keys(command, scene, summary);
    summary["elapsed_seconds"] = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  try {
    run({.input = make_input(command),
         .request = make_request(command),
         .kept = command.output_cloud,
         .mask = command.output_mask,
         .summary = command.summary_json,
         .kept_format = output_format(command),
         .on_summary = on_summary});
  } catch (const UsageError& error) {
    throw InputError(error.what());  // the reference exits with 1 for a value that is out of range
  }
}

}  // namespace stillmap::cli

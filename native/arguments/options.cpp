#include "native/arguments/options.h"

#include "core/formats/messages.h"

namespace stillmap::cli {
namespace {

IndexRange parse_frames(std::string_view text) {
  const auto colon = std::min(text.find(':'), text.size());
  const auto end_of = [](std::string_view part, std::size_t open) { return part.empty() ? open : parse_count(part); };
  const auto begin = end_of(text.substr(0, colon), 0);
  const auto end = colon == text.size() ? std::nullopt : end_of(text.substr(colon + 1), SIZE_MAX);
  if (!begin || !end || *begin >= *end)
    throw UsageError(std::format("--frames must be A:B with A less than B, such as 0:50, not {}.", excerpt(text)));
  return {.begin = *begin, .end = *end};
}

std::pair<std::string, std::string> parse_assignment(std::string_view text) {
  const auto equals = text.find('=');
  if (equals == std::string_view::npos) throw UsageError(std::format("--set takes NAME=VALUE, not {}.", excerpt(text)));
  return {std::string(trim(text.substr(0, equals))), std::string(trim(text.substr(equals + 1)))};
}

void add_layout_options(CLI::App& app, OpenOptions& options) {
  const auto add = [&](const char* flag, std::string& value, const char* kind, const char* help) {
    add_path(app, flag, value, kind, help)->group("IN PLACE OF WHAT IS RECOGNISED");
  };
  add("--layout", options.layout, "NAME", "Such as kitti, fast-lio or scans; docs/layouts.md lists them");
  add("--sequence", options.sequence, "NAME", "A folder or a nuScenes scene, where the input holds several");
  add("--point-frame", options.point_frame, "sensor|map", "The frame that the scans are stored in");
  add("--pose-format", options.pose_format, "NAME", "kitti, tum, tum-wxyz, xyzw, wxyz or fast-lio");
  add("--calib", options.calibration, "FILE|none", "A KITTI calibration, for camera poses or boxes");
  add("--truth", options.truth, "KIND", "What to score against: labels, gt-cloud, boxes or none");
  app.add_option("--timestamp-ns", options.box_stamp, "Selects among boxes that have several timestamps")
      ->type_name("N")
      ->group("IN PLACE OF WHAT IS RECOGNISED");
}

}  // namespace

CLI::Option* add_path(CLI::App& app, const std::string& flag, std::string& path, const std::string& kind,
                      const std::string& help) {
  const auto check = [](const std::string& value) { return std::string(value.empty() ? "the path is empty" : ""); };
  return app.add_option(flag, path, help)->type_name(kind)->check(check);
}

void add_host_options(CLI::App& app, HostOptions& host) {
  app.add_option("--threads", host.threads, "Threads to use; one for each core by default")
      ->check(CLI::Range(std::size_t{1}, kMostThreads).description(""))
      ->type_name("N");
  app.add_flag("--quiet", host.quiet, "Print no progress, warnings or totals");
}

void add_input_options(CLI::App& app, Input& input) {
  OpenOptions& options = input.options;
  app.add_option("INPUT", input.paths, "A folder, a scan manifest, a rig file, or one or more clouds")
      ->required()
      ->type_name("");
  add_path(app, "--poses", options.poses, "FILE|fixed|estimate",
           "Sensor poses; or the sensor stands still; or work them out from the scans");
  add_path(app, "--pose-reading", options.pose_options.reading, "NAME",
           "How to take the poses, such as inverted or as-given; by default, the way that fits");
  app.add_option_function<std::string>(
         "--refine", [&](const std::string& text) { options.pose_options.refine = parse_refine(text); },
         "Whether methods work with refined poses; by default, when the given ones are off")
      ->type_name("auto|always|never");
  add_path(app, "--boxes", options.boxes, "FILE", "Boxes round objects: JSON, CSV, KITTI labels or Feather");
  add_layout_options(app, options);
  add_path(app, "--map", options.map, "CLOUD", "A map to clean in place of the scans' own points");
  app.add_option_function<std::string>(
         "--frames", [&](const std::string& text) { options.frames = parse_frames(text); },
         "Only scans A to B, counting from 0 and leaving out B")
      ->type_name("A:B");
  app.add_flag("--alone", input.is_alone,
               "Take those frames as all there is; otherwise the others still give evidence");
  app.add_option("--every", options.every, "Use one scan in every N")
      ->check(CLI::Range(1, 1'000'000).description(""))
      ->type_name("N");
  app.add_flag("--skip-invalid", options.skip_invalid_boxes, "Skip invalid boxes instead of stopping");
  app.add_flag("--allow-undeskewed", options.allow_undeskewed, "Accept a manifest whose scans are not deskewed");
  add_host_options(app, input.host);
}

void add_presets(CLI::App& app, std::vector<std::string>& presets) {
  app.add_option("--preset", presets, "A named set of values; later ones override earlier ones")
      ->allow_extra_args(false)
      ->delimiter(',')
      ->type_name("P");
}

void add_settings(CLI::App& app, Request& request) {
  add_presets(app, request.presets);
  app.add_option_function<std::vector<std::string>>(
         "--set",
         [&request](const auto& texts) {
           std::ranges::transform(texts, std::back_inserter(request.values), parse_assignment);
         },
         "A parameter, as `stillmap methods` lists them")
      ->allow_extra_args(false)
      ->type_name("NAME=VALUE");
}

void add_parameter_flags(CLI::App& app, const std::vector<ParameterFlag>& flags, FlagValues& values) {
  for (const ParameterFlag& flag : flags) {
    const std::string help = std::format("Sets {} of {}", flag.parameter, flag.algorithms.front());
    CLI::Option* option = app.add_option(flag.flag, values[flag.flag], help)->type_name("N");
    option->check(CLI::Number);
    if (flag.values > 0) option->type_size(flag.values)->expected(1)->allow_extra_args(false)->take_last();
    if (flag.values < 0) option->take_all();
  }
}

}  // namespace stillmap::cli

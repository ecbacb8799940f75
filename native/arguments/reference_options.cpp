#include "native/arguments/reference_options.h"

#include "native/commands/reference.h"

namespace stillmap::cli {

void add_reference_flags(CLI::App& app, bool for_help) {
  const auto command = std::make_shared<ReferenceCommand>();
  app.option_defaults()->group("WITH NO SUBCOMMAND, THE FLAGS OF dynamic-object-removal")->take_last();
  app.add_option("--algorithm", command->algorithm, "box by default")
      ->check(CLI::IsMember({"box", "range", "scan_ratio", "fusion", "range_scan_ratio"}));
  add_path(app, "--input-cloud", command->input_cloud, "CLOUD", "The cloud to crop, or the scan that judges the map");
  add_path(app, "--input-objects", command->input_objects, "FILE", "Boxes, for box");
  add_path(app, "--input-map", command->input_map, "CLOUD", "The map to clean");
  add_path(app, "--input-manifest", command->input_manifest, "FILE", "The scans, for fusion and range_scan_ratio");
  add_path(app, "--output-cloud", command->output_cloud, "CLOUD", "The kept points");
  add_path(app, "--output-mask", command->output_mask, "FILE", "A boolean .npy in which true means kept");
  add_path(app, "--summary-json", command->summary_json, "FILE", "Counts and parameters");
  app.add_option("--sensor-origin", command->sensor_origin, "In the map frame")->type_name("X Y Z");
  app.add_option("--cloud-format", command->cloud_format)
      ->check(CLI::IsMember({"auto", "csv", "pcd", "text", "npy", "bin", "feather"}));
  app.add_option("--objects-format", command->objects_format)
      ->check(CLI::IsMember({"auto", "json", "csv", "kitti", "av2"}));
  app.add_option("--preset", command->preset, "For fusion")->check(CLI::IsMember({"long-map", "short-window"}));
  app.add_flag("--skip-invalid", command->skip_invalid, "Skip invalid boxes instead of stopping");
  app.add_flag("--allow-undeskewed", command->allow_undeskewed, "Accept a manifest whose scans are not deskewed");
  app.add_flag("--quiet", command->host.quiet, "Print only errors");

  // The rest would swamp the help. They are left out of it, not hidden, since errors do not name hidden options.
  app.footer("Its --box-, --range-, --scan-ratio- and --fusion- flags work too; docs/command-line.md lists them.");
  if (for_help) return;
  app.add_option("--fusion-workers", command->host.threads)->check(CLI::Range(std::size_t{1}, kMostThreads));
  add_path(app, "--calib-path", command->calibration, "FILE", "");
  app.add_option("--timestamp-ns", command->timestamp);
  add_parameter_flags(app, reference_flags(), command->parameters);
  app.callback([&app, command] {
    if (app.get_subcommands().empty()) run_reference(*command);
  });
}

}  // namespace stillmap::cli

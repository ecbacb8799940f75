#include "native/arguments/arguments.h"

#include "core/formats/messages.h"
#include "core/methods/registry.h"
#include "core/session/simulation.h"
#include "native/arguments/live_options.h"
#include "native/arguments/reference_options.h"

namespace stillmap::cli {
namespace {

std::string names_in(const Json& items) {
  std::vector<std::string> names;
  for (const Json& item : items) names.push_back(item.at("name"));
  return join(names, ", ");
}

void add_saved_model(CLI::App& app, Input& input) {
  add_path(app, "--model", input.options.model, "FILE", "A background that `stillmap model` saved");
}

void add_voxel(CLI::App& app, double& size) {
  app.add_option("--voxel", size, "Thin the clouds that are written to one point in each voxel of this size")
      ->type_name("METRES");
}

void add_run(CLI::App& app) {
  const auto command = std::make_shared<RunCommand>();
  Request& request = command->request;
  app.add_option("--method", request.method, "One of " + names_in(describe_methods()))->type_name("M");
  add_settings(app, request);
  app.add_flag_callback(
      "--online", [&request] { request.mode = Mode::kOnline; }, "Judge each scan by earlier ones only");
  add_input_options(app, command->input);
  add_saved_model(app, command->input);
  add_path(app, "--out", command->kept, "MAP", "The kept points, as .pcd, .ply, .las, .npy, .bin or .csv");
  add_path(app, "--removed", command->removed, "CLOUD", "The removed points");
  add_path(app, "--scans-out", command->scans_folder, "DIR", "Each scan's kept points, in its own frame and format");
  add_path(app, "--removed-scans-out", command->removed_scans_folder, "DIR", "Each scan's removed points");
  add_path(app, "--scans-format", command->scans_format, "EXT", "Write those scans as pcd, ply, las, npy, bin or csv");
  add_voxel(app, command->voxel);
  add_path(app, "--labels-out", command->labels_folder, "DIR", "A .label file for each scan: 251 moving, 9 static");
  add_path(app, "--mask-out", command->mask, "FILE", "A boolean .npy for all points, in which true means kept");
  add_path(app, "--poses-out", command->poses, "FILE", "The refined or estimated poses: TUM if .tum, otherwise KITTI");
  app.add_flag("--export-refined", command->input.options.pose_options.exports_refined,
               "Place --out and --removed by the refined poses, not the given ones");
  add_path(app, "--summary-json", command->summary, "FILE", "Counts, parameters and scores; - for standard output");
  app.add_flag("--map-scores", command->map_scores, "Add SA, DA, AA and HA to the summary, if there are labels");
  app.callback([command] { run(*command); });
}

void add_compare(CLI::App& app) {
  const auto command = std::make_shared<CompareCommand>();
  app.add_option("--methods", command->methods, "The methods to run; all by default")
      ->allow_extra_args(false)
      ->delimiter(',')
      ->type_name("A,B");
  add_presets(app, command->presets);
  CLI::Option* protocol = app.add_option("--protocol", command->input.options.protocol,
                                         "A published benchmark's frames, truth and settings")
                              ->check(CLI::IsMember({"av2", "nuscenes", "semantickitti"}))
                              ->excludes("--preset");
  app.add_flag("--crop-vehicle", command->crops_vehicle, "For nuscenes, first drop the returns from the vehicle")
      ->needs(protocol);
  add_input_options(app, command->input);
  add_saved_model(app, command->input);
  add_path(app, "--summary-json", command->summary, "FILE", "A list of each method's summary; - for standard output");
  app.callback([command] { compare(*command); });
}

void add_model(CLI::App& app) {
  const auto command = std::make_shared<ModelCommand>();
  add_settings(app, command->request);
  add_input_options(app, command->input);
  add_path(app, "--out", command->out, "FILE", "The model, by custom a .gdg file")->required();
  app.callback([command] { save_model(*command); });
}

void add_convert(CLI::App& app) {
  const auto command = std::make_shared<ConvertCommand>();
  add_input_options(app, command->input);
  app.get_option("INPUT")->description(
      "The input, and then the output: one cloud in the map frame, or a folder of scans");
  add_path(app, "--format", command->format, "EXT", "For a folder: pcd, ply, las, npy, bin or csv");
  add_voxel(app, command->voxel);
  app.callback([command] {
    std::vector<std::string>& paths = command->input.paths;
    if (paths.size() < 2 || paths.back().empty()) throw UsageError("convert takes an input, and then an output.");
    command->output = paths.back();
    paths.pop_back();
    convert(*command);
  });
}

void add_info(CLI::App& app) {
  const auto input = std::make_shared<Input>();
  const CLI::Option* json = app.add_flag("--json", "Print JSON");
  add_input_options(app, *input);
  app.callback([input, json] { info(*input, json->as<bool>()); });
}

void add_simulate(CLI::App& app) {
  struct Command {
    Json options;
    std::string folder;
    HostOptions host;
  };
  const auto command = std::make_shared<Command>();
  // The simulator checks its own options, so a number that does not parse reaches it as text.
  const auto add = [&](const std::string& flag, const char* key, bool is_number, const std::string& help) {
    const auto store = [command, key, is_number](const std::string& text) {
      const Json number = Json::parse(text, nullptr, false);
      command->options[key] = is_number && number.is_number() ? number : Json(valid_utf8(text));
      if (is_number && !number.is_number() && parse_number(text)) command->options[key] = *parse_number(text);
    };
    return app.add_option_function<std::string>(flag, store, help)->type_name(is_number ? "N" : "NAME");
  };
  const Json simulator = describe_simulator();
  add("SCENE", "scene", false, "One of " + names_in(simulator.at("scenes")))->required();
  add_path(app, "DIR", command->folder, "", "A new or empty folder")->required();
  add("--sensor", "sensor", false, "One of " + names_in(simulator.at("sensors")));
  add("--seed", "seed", true, "Another seed gives another place and other traffic");
  add("--scans", "scans", true, "How many scans to take");
  add("--range-noise", "range_noise", true, "Standard deviation of ranges, in metres");
  add("--dropout", "dropout", true, "The share of returns that are lost");
  add("--pose-noise", "pose_noise", true, "Error of the poses that are written, in metres");
  add_host_options(app, command->host);
  app.callback([command] { simulate(command->options, command->folder, command->host); });
}

void add_methods(CLI::App& app) {
  const CLI::Option* name = app.add_option("METHOD")->description("Only this one")->type_name("");
  const CLI::Option* json = app.add_flag("--json", "Print JSON");
  app.callback([name, json] { list_methods(name->as<std::string>(), json->as<bool>()); });
}

}  // namespace

void parse_and_run(int argc, char** argv) {
  CLI::App app("Separates what moves from what stands still in LiDAR scans.", "stillmap");
  app.set_version_flag("--version", "stillmap " STILLMAP_VERSION);
  app.require_subcommand(0, 1);
  add_run(*app.add_subcommand("run", "Remove moving objects from scans or a map"));
  add_compare(*app.add_subcommand("compare", "Run several methods, and tabulate their results"));
  add_model(*app.add_subcommand("model", "Learn the background of a fixed sensor, and save it"));
  add_live(*app.add_subcommand("live", "Filter a ROS 2 topic, scan by scan"));
  add_info(*app.add_subcommand("info", "Say what an input holds"));
  add_convert(*app.add_subcommand("convert", "Write an input in another format"));
  add_simulate(*app.add_subcommand("simulate", "Write a simulated sequence with exact labels"));
  add_methods(*app.add_subcommand("methods", "List the methods, their presets and their parameters"));
  const std::string_view first = argc > 1 ? argv[1] : "";
  if (first.starts_with('-')) add_reference_flags(app, first == "--help" || first == "-h");
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
  } catch (const CLI::ParseError& error) {
    if (!first.starts_with('-') && app.get_subcommands().empty())
      throw UsageError(std::format("There is no command {}; see stillmap --help.", excerpt(first)));
    throw UsageError(std::format("{}; see --help.", error.what()));
  }
  if (argc > 1) return;
  std::cerr << app.help();
  throw UsageError("Name a command.");
}

}  // namespace stillmap::cli

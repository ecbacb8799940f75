#include <algorithm>

#include "core/cloud/coordinates.h"
#include "core/methods/registry.h"
#include "core/score/map_scores.h"
#include "core/session/export.h"
#include "core/session/poses/pose_export.h"
#include "core/session/runner.h"
#include "native/commands/commands.h"
#include "native/host/terminal.h"

namespace stillmap::cli {
namespace {

using Exports = std::vector<std::unique_ptr<Export>>;

/// Finds the mistakes that need no data, before a long load.
void check_usage(const RunCommand& command) {
  const Request& request = command.request;
  if (!command.kept.empty()) format_to_write(command.kept, command.kept_format);
  if (!command.removed.empty()) format_to_write(command.removed);
  if (!command.scans_format.empty()) format_to_write("." + command.scans_format);
  check_voxel_size(command.voxel);
  if (request.method.empty()) return;
  const Method& method = find_method(request.method);
  if (!method.model && !command.input.options.model.empty())
    throw UsageError(std::format("{} has no model, so it does not take --model.", method.name));
  if (request.mode || command.input.options.map.empty())
    make_settings(method, request.mode.value_or(method.modes.front()), request);
}

Exports make_exports(const RunCommand& command, Scene& scene, ThreadPool& pool) {
  Exports exports;
  if (!command.kept.empty())
    exports.push_back(
        std::make_unique<CloudExport>(scene, command.kept, Label::kKept, pool, command.kept_format, command.voxel));
  if (!command.removed.empty())
    exports.push_back(std::make_unique<CloudExport>(scene, command.removed, Label::kRemoved, pool, "", command.voxel));
  if (!command.scans_folder.empty())
    exports.push_back(
        std::make_unique<ScanExport>(scene, command.scans_folder, Label::kKept, command.scans_format, command.voxel));
  if (!command.removed_scans_folder.empty())
    exports.push_back(std::make_unique<ScanExport>(scene, command.removed_scans_folder, Label::kRemoved,
                                                   command.scans_format, command.voxel));
  if (!command.labels_folder.empty()) exports.push_back(std::make_unique<LabelExport>(scene, command.labels_folder));
  if (!command.mask.empty()) exports.push_back(std::make_unique<MaskExport>(scene, command.mask));
  if (!command.poses.empty()) exports.push_back(std::make_unique<PoseExport>(scene, command.poses));
  return exports;
}

Task<> add_to_all(const Exports& exports, std::size_t scan, std::span<const Label> labels) {
  for (const auto& each : exports) co_await each->add(scan, labels);
}

/// The boxes that were large enough to be used, as their file gave them.
Json describe_boxes(Scene& scene, double min_size) {
  Json objects = Json::array();
  for (std::size_t scan = 0; scan < scene.map().size(); ++scan) {
    const CloudSource& source = scene.sources()[scan];
    for (const Box& box : scene.map().infos()[scan].boxes) {
      if (box.size.minCoeff() < min_size) continue;
      objects.push_back({{"label", box.label.empty() ? Json() : Json(box.label)},
                         {"center", coordinates(box.center + source.shift)},
                         {"size", coordinates(box.size)},
                         {"yaw", box.yaw}});
      if (scene.map().size() > 1) objects.back()["frame"] = source.index;
    }
  }
  return objects;
}

void report(const Json& summary, bool simulated, std::size_t scans) {
  say(std::format("{} removed {} of {} {}points ({:.2f}%) in {:.2f} s.", summary.at("algorithm").get<std::string>(),
                  with_commas(summary.at("removed_points")), with_commas(summary.at("total_points")),
                  simulated ? "simulated " : "", 100 * summary.at("removed_ratio").get<double>(),
                  summary.at("compute_ms").get<double>() / 1000));
  if (summary.at("mode") == "online")
    say(std::format("That is {:.1f} ms a scan.", summary.at("compute_ms").get<double>() / static_cast<double>(scans)));
  if (!summary.contains("scores")) return;
  const auto score = [&](const char* name) { return summary.at("scores").at(name).get<double>(); };
  say(std::format("Against the labels: precision {:.3f}, recall {:.3f}, F1 {:.3f}, static points kept {:.2f}%.",
                  score("precision"), score("recall"), score("f1"), 100 * score("static_kept")));
}

void clean(const RunCommand& command) {
  const bool quiet = command.input.host.quiet;
  Host host(command.input.host);
  const auto scene = host.open(command.input.paths, command.input.as_shard());
  const Exports exports = make_exports(command, *scene, host.pool);

  std::vector<std::string> paths;
  std::vector<std::string> warnings = scene->warnings();
  for (const auto& each : exports) {
    paths.insert(paths.end(), each->paths().begin(), each->paths().end());
    warnings.insert(warnings.end(), each->warnings().begin(), each->warnings().end());
  }
  if (!command.summary.empty()) paths.push_back(command.summary);
  host.outputs.declare(paths, scene->input_paths());
  // Without poses the run is about to be refused, in a sentence that says the same.
  const bool warns_first = !quiet && scene->has_poses();
  if (warns_first) warn(warnings);

  Runner runner(*scene, host.pool, 0, memory_limit_bytes());
  const bool scores_map = command.map_scores && scene->has_truth();
  Buffer<Label> all_labels(scores_map ? scene->map().point_count() : 0);
  const LabelSink sink = [&](std::size_t scan, std::span<const Label> labels) {
    if (scores_map) std::ranges::copy(labels, all_labels.data() + scene->map().first_point(scan));
    return add_to_all(exports, scan, labels);
  };
  Json summary = host.run(runner.run(command.request, sink));
  for (const auto& each : exports) host.run(each->finish());

  const std::size_t already_said = warns_first ? warnings.size() : 0;
  for (const Json& warning : summary["warnings"]) {
    if (!std::ranges::contains(warnings, warning.get<std::string>())) warnings.push_back(warning);
  }
  summary["warnings"] = warnings;
  const bool simulated = scene->describe().at("simulated");
  summary["simulated"] = simulated;
  summary["peak_memory_mb"] = peak_memory_mb();
  if (scores_map) {
    const TruthSource truth_of = [&](std::size_t scan) { return scene->truth(scan); };
    summary["map_scores"] = host.run(score_map(scene->map(), all_labels, truth_of, host.pool)).to_json();
  }
  if (summary["algorithm"] == "box" && !command.summary.empty())
    summary["objects"] = describe_boxes(*scene, summary["parameters"]["min_size"]);
  if (command.on_summary) command.on_summary(summary, *scene);
  if (!command.summary.empty()) host.outputs.append(command.summary, to_bytes(json_text(summary)));
  host.outputs.commit();

  if (quiet) return;
  warn({warnings.begin() + static_cast<std::ptrdiff_t>(already_said), warnings.end()});
  if (scene->describe().at("layout") != "cloud") say(scene->describe().at("recognised"));
  report(summary, simulated, scene->scans().size());
}

}  // namespace

void run(const RunCommand& command) {
  check_usage(command);
  try {
    clean(command);
  } catch (const std::bad_alloc&) {
    std::vector<std::string> settings;
    settings.reserve(command.request.values.size());
    for (const auto& [name, value] : command.request.values) settings.push_back(std::format("{}={}", name, value));
    if (command.voxel > 0) settings.push_back(std::format("--voxel {}", command.voxel));
    if (settings.empty()) throw;
    throw InputError(std::format("There is not enough memory with {}: choose coarser values, or take fewer frames.",
                                 join(settings, ", ")));
  }
}

}  // namespace stillmap::cli

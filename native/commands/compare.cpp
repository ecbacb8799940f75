#include "core/session/compare.h"

#include <iostream>

#include "core/methods/registry.h"
#include "core/session/protocol/protocol_run.h"
#include "native/commands/commands.h"
#include "native/host/terminal.h"

namespace stillmap::cli {
namespace {

std::vector<Request> make_requests(const CompareCommand& command) {
  std::vector<Request> requests;
  requests.reserve(command.methods.size());
  for (const std::string& name : command.methods) requests.push_back({.method = find_method(name).name});
  if (requests.empty()) {
    for (const Method& method : all_methods()) requests.push_back({.method = method.name});
  }
  for (Request& request : requests) request.presets = command.presets;
  const auto has_model = [](const Request& request) { return find_method(request.method).model.has_value(); };
  if (!command.input.options.model.empty() && std::ranges::none_of(requests, has_model))
    throw UsageError("None of these methods has a model, so they do not take --model.");
  return requests;
}

/// Takes out the requests whose method lacks a preset, and gives them as skipped results. Refuses to take all.
Json skip_without_preset(std::vector<Request>& requests) {
  Json skipped = Json::array();
  std::erase_if(requests, [&](const Request& request) {
    const Method& method = find_method(request.method);
    try {
      make_settings(method, method.modes.front(), request);
      return false;
    } catch (const UsageError& error) {
      skipped.push_back({{"algorithm", request.method}, {"skipped", error.what()}});
      return true;
    }
  });
  if (requests.empty()) throw UsageError(skipped.front().at("skipped").get<std::string>());
  return skipped;
}

std::vector<std::string> result_row(const Json& result) {
  const auto number = [&](const char* pointer) { return result.at(Json::json_pointer(pointer)).get<double>(); };
  std::vector<std::string> row{
      result.value("title", result.at("algorithm").get<std::string>()), with_commas(result.at("removed_points")),
      std::format("{:.2f}", 100 * number("/removed_ratio")), std::format("{:.2f}", number("/compute_ms") / 1000)};
  if (!result.contains("scores")) return row;
  for (const char* ratio : {"/scores/precision", "/scores/recall", "/scores/f1", "/scores/iou"})
    row.push_back(std::format("{:.3f}", number(ratio)));
  row.push_back(std::format("{:.2f}", 100 * number("/scores/static_kept")));
  for (const char* percent : {"/map_scores/sa", "/map_scores/da", "/map_scores/aa", "/map_scores/ha"})
    row.push_back(std::format("{:.2f}", number(percent)));
  return row;
}

}  // namespace

void compare(const CompareCommand& command) {
  std::vector<Request> requests = make_requests(command);
  const Json skipped = skip_without_preset(requests);
  const std::string& protocol = command.input.options.protocol;
  const bool quiet = command.input.host.quiet;
  Host host(command.input.host);
  const auto scene = host.open(command.input.paths, command.input.as_shard());
  if (!command.summary.empty()) host.outputs.declare({command.summary}, scene->input_paths());
  if (!quiet) warn(scene->warnings());
  Json results = protocol.empty()
                     ? host.run(compare_methods(*scene, requests, host.pool))
                     : host.run(run_protocol(*scene, {protocol, command.methods, command.crops_vehicle}, host.pool));
  results.insert(results.end(), skipped.begin(), skipped.end());

  std::vector<std::vector<std::string>> rows{{"method", "removed", "removed %", "seconds"}};
  if (scene->has_truth())
    rows[0].insert(rows[0].end(), {"precision", "recall", "F1", "IoU", "static kept %", "SA", "DA", "AA", "HA"});
  for (const Json& result : results) {
    const std::string method = result.at("algorithm");
    if (result.contains("skipped")) {
      say(std::format("{} was skipped: {}", method, result.at("skipped").get<std::string>()));
      continue;
    }
    rows.push_back(result_row(result));
    for (const std::string warning : result.at("warnings")) {
      if (!quiet && !std::ranges::contains(scene->warnings(), warning)) warn({std::format("{}: {}", method, warning)});
    }
  }
  if (rows.size() == 1)
    throw InputError(std::format("{}: none of the methods can run on this.", command.input.paths[0]));
  if (!command.summary.empty()) host.outputs.append(command.summary, to_bytes(json_text(results)));
  host.outputs.commit();
  if (!quiet) say(scene->describe().at("recognised"));
  if (command.summary == "-") return;
  if (const Json facts = results.front().value("protocol", Json()); !facts.is_null()) {
    std::cout << std::format("Protocol {}: {}, {}, {} of them moving.\n\n", protocol,
                             counted(facts.at("frames"), "frame"), counted(facts.at("points"), "point"),
                             with_commas(facts.at("moving_points")));
  }
  std::cout << table_text(rows, true) << (scene->describe().at("simulated") ? "The data is simulated.\n" : "");
}

}  // namespace stillmap::cli

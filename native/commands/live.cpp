#include "native/commands/live.h"

#include <set>

#include "core/formats/poses/rigid.h"
#include "core/methods/registry.h"
#include "native/host/input_files.h"
#include "native/host/interrupt.h"
#include "native/host/terminal.h"
#include "native/live/network.h"
#include "native/live/node.h"
#include "native/modules.h"

namespace stillmap::cli {
namespace {

Request live_request(const LiveCommand& command) {
  Request request = command.node.filter.request;
  if (request.method.empty()) {
    const char* const usual = command.model.empty() ? "box" : "gdg";
    const Method& method = find_method(command.algorithm.empty() ? usual : command.algorithm);
    request.method = method.name;
    if (std::ranges::contains(method.presets, "reference", &Preset::name))
      request.presets.insert(request.presets.begin(), "reference");
  }
  std::vector<ParameterFlag> flags = live_flags();
  FlagValues values = command.parameters;
  flags.push_back({"--temporal-visibility", "visibility", {"temporal"}});
  if (command.visibility) values[flags.back().flag] = {*command.visibility ? "true" : "false"};
  add_flag_values(request, flags, values, false);
  return request;
}

live::Options node_options(const LiveCommand& command) {
  live::Options options = command.node;
  options.filter.request = live_request(command);
  if (!command.model.empty())
    options.filter.model = std::make_shared<const ModelFile>(command.model, read_whole_file(command.model));
  if (command.lidar_to_base) {
    const Vector3 position(command.lidar_to_base->data());
    const Eigen::Quaterniond turn(&(*command.lidar_to_base)[3]);
    if (!position.allFinite() || !std::isnormal(turn.norm()))
      throw UsageError("--lidar-to-base needs a finite position, and a quaternion that is not zero.");
    options.lidar_to_base = pose_of(position, rotation_of(turn));
  }
  return options;
}

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

/// Prints the totals, and whatever warnings are new.
class LiveReport {
 public:
  explicit LiveReport(const LiveCommand& command)
      : quiet_(command.host.quiet), assumes_fixed_(!command.node.has_pose_source() && !command.node.filter.poses) {}

  void print(const Json& summary) {
    const double removed = summary.at("removed_ratio");
    std::vector<std::string> warnings = summary.at("warnings");
    if (assumes_fixed_ && summary.at("algorithm") != "box" && removed > kSuspectShare)
      warnings.emplace_back("Much is being removed. If the sensor moves, give --fixed-frame or --odometry-topic.");
    std::erase_if(warnings, [&](const std::string& sentence) { return !said_.insert(sentence).second; });
    warn(warnings);
    if (quiet_) return;

    std::uint64_t passed = 0;
    for (const Json& scans : summary.at("passed")) passed += scans.get<std::uint64_t>();
    const Json& latency = summary.at("latency_ms");
    say(std::format(
        "{}, {} passed unchanged, {} dropped, {} malformed; {:.2f}% of the points removed; latency {:.1f} "
        "ms, 99% within {:.1f} ms.",
        counted(summary.at("scans"), "scan"), passed, summary.at("dropped").dump(), summary.at("malformed").dump(),
        100 * removed, latency.at("median").get<double>(), latency.at("p99").get<double>()));
  }

 private:
  bool quiet_, assumes_fixed_;
  std::set<std::string> said_;
};

}  // namespace

void run_live(const LiveCommand& command) {
  const live::Network network = live::network_from(environment);
  const auto warn_of = [](const std::string& sentence) { warn({sentence}); };
  const auto note = [&](const std::string& sentence) {
    if (!command.host.quiet) say(sentence);
  };
  Host host(command.host);
  live::Node node(node_options(command), host.pool, {.warn = warn_of, .note = note});
  if (!command.summary.empty())
    host.outputs.declare({command.summary}, std::vector(command.model.empty() ? 0 : 1, command.model));

  const live::Topics& topics = node.topics();
  const auto open_bus =
      load_from_module<decltype(stillmap_open_bus)>("dds", "stillmap_open_bus", "stillmap live", "Cyclone DDS 0.10");
  std::unique_ptr<live::Bus> bus(open_bus({.domain = network.domain,
                                           .configuration = network.configuration,
                                           .subscriptions = topics.subscriptions,
                                           .publications = topics.publications,
                                           .receive = [&](live::Message message) { node.receive(std::move(message)); },
                                           .warn = warn_of,
                                           .note = note}));
  note(std::format("Filtering {} into {} with {}, in ROS domain {}{}. Press Ctrl+C to stop.",
                   topics.subscriptions.front().topic, topics.publications.front().topic,
                   node.summary().at("algorithm").get<std::string>(), network.domain,
                   network.is_local ? " on this machine only" : ""));

  LiveReport report(command);
  try {
    for (std::uint64_t scans = 0;; stop_if_interrupted()) {
      constexpr std::chrono::milliseconds kBetweenChecks(100);
      if (!node.step(*bus, live::Clock::now() + kBetweenChecks)) continue;
      if (command.stats_period > 0 && ++scans % command.stats_period == 0) report.print(node.summary());
    }
  } catch (const Interrupted&) {
    ignore_interrupts();
    bus.reset();
  }

  Json summary = node.summary();
  summary["peak_memory_mb"] = peak_memory_mb();
  if (!command.summary.empty()) host.outputs.append(command.summary, to_bytes(json_text(summary)));
  host.outputs.commit();
  report.print(summary);
}

}  // namespace stillmap::cli

#include "native/arguments/live_options.h"

#include "native/commands/live.h"

namespace stillmap::cli {
namespace {

void add_node_options(CLI::App& app, live::Options& node) {
  const auto add_text = [&](const char* flag, std::string& value, const char* help) {
    app.add_option(flag, value, help)->type_name("NAME")->capture_default_str();
  };
  const auto add_number = [&](const char* flag, auto& value, double least, double most, const char* help) {
    const auto check = [least, most](const std::string& text) {
      const double number = parse_number(text).value_or(NAN);
      return number >= least && number <= most ? "" : std::format("it must be from {} to {}", least, most);
    };
    app.add_option(flag, value, help)->type_name("N")->check(check)->capture_default_str();
  };
  app.option_defaults()->group("TOPICS");
  add_text("--pointcloud-topic", node.cloud_topic, "The scans");
  add_text("--output-topic", node.output_topic, "Their static points");
  add_text("--removed-topic", node.removed_topic, "Their moving points; empty for none");
  add_text("--baseline-output-topic", node.baseline_topic, "Each scan that is published, unfiltered");
  add_text("--output-odometry-topic", node.output_odometry_topic, "The odometry at each such scan's stamp");
  add_number("--queue-size", node.queue_size, 1, 10'000, "Scans that may wait; the oldest is dropped");
  add_number("--expected-rate-hz", node.expected_rate, 0, 10'000, "Counts the scans that gaps in the stamps imply");

  app.option_defaults()->group("POSES");
  add_text("--fixed-frame", node.fixed_frame, "Takes poses from tf, in this frame");
  add_text("--odometry-topic", node.odometry_topic, "Takes poses from nav_msgs/Odometry");
  add_number("--tf-timeout", node.tf_timeout, 0, 3600, "Seconds that a scan waits for its pose");
  add_number("--tf-stale-time", node.tf_stale_time, -3600, 3600, "Seconds off that a pose may be; negative for any");

  app.option_defaults()->group("BOXES");
  add_text("--objects-topic", node.objects_topic, "The boxes");
  add_text("--objects-msg-type", node.objects_type, "That, holding JSON, or vision_msgs.msg.Detection3DArray");
  add_number("--box-stale-time", node.box_stale_time, 0, 3600, "Seconds off that boxes may be");
  add_number("--box-timeout", node.box_timeout, 0, 3600, "Seconds that a scan waits for its own boxes");
  add_number("--max-object-history", node.box_history, 1, 10'000, "Box messages that are kept");
  app.add_flag("--skip-invalid", node.skip_invalid, "Skip an invalid box, not its whole message");
}

}  // namespace

void add_live(CLI::App& app) {
  const auto command = std::make_shared<LiveCommand>();
  StreamOptions& filter = command->node.filter;
  app.add_option("--method", filter.request.method, "box, temporal, range, gdg or sightline")->type_name("M");
  app.add_option("--algorithm", command->algorithm, "The same, with the defaults of dynamic-object-removal")
      ->type_name("M")
      ->excludes("--method");
  add_settings(app, filter.request);
  add_path(app, "--model", command->model, "FILE", "A background that `stillmap model` saved");
  app.add_option("--stats-period", command->stats_period, "Scans between lines of statistics; 0 for none")
      ->type_name("N")
      ->capture_default_str();
  add_path(app, "--summary-json", command->summary, "FILE", "Counts and latencies, written on stopping");
  add_host_options(app, command->host);
  app.get_option("--quiet")->description("Print only warnings and errors");
  app.set_version_flag("--version", "stillmap " STILLMAP_VERSION);
  app.option_defaults()->take_last();
  add_node_options(app, command->node);

  app.option_defaults()->group("POSES");
  app.add_option("--lidar-to-base", command->lidar_to_base, "The sensor's pose on the body that odometry follows")
      ->type_name("X Y Z QX QY QZ QW");
  app.add_option_function<std::string>(
         "--poses", [&filter](const std::string& text) { filter.poses = parse_stream_poses(text); },
         "Works the poses out from the scans, or corrects the given ones")
      ->check(CLI::IsMember({"estimate", "refine"}));

  app.option_defaults()->group("PARAMETERS, AS dynamic-object-removal NAMES THEM");
  add_parameter_flags(app, live_flags(), command->parameters);
  app.add_flag("--temporal-visibility,!--no-visibility", command->visibility, "Sets visibility of temporal");
  app.callback([command] { run_live(*command); });
}

}  // namespace stillmap::cli

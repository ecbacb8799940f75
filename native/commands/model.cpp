#include "core/methods/registry.h"
#include "core/session/runner.h"
#include "native/commands/commands.h"
#include "native/host/terminal.h"

namespace stillmap::cli {

void save_model(const ModelCommand& command) {
  make_settings(find_method(command.request.method), Mode::kSequence, command.request);  // before a long load
  Host host(command.input.host);
  const auto scene = host.open(command.input.paths, command.input.options);
  host.outputs.declare({command.out}, scene->input_paths());
  Runner runner(*scene, host.pool, 0);
  const Bytes file = host.run(runner.save_model(command.request));
  host.outputs.append(command.out, file);
  host.outputs.commit();

  if (command.input.host.quiet) return;
  warn(scene->warnings());
  const std::size_t point_bytes = scene->scans().point_count() * 3 * sizeof(float);
  say(std::format("{} takes {} bytes, {:.2f}% of the {} bytes of the {}points' coordinates.", command.out,
                  with_commas(file.size()), 100 * static_cast<double>(file.size()) / static_cast<double>(point_bytes),
                  with_commas(point_bytes), scene->describe().at("simulated") ? "simulated " : ""));
}

}  // namespace stillmap::cli

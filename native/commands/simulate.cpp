#include "core/session/simulation.h"
#include "native/commands/commands.h"
#include "native/host/terminal.h"

namespace stillmap::cli {

void simulate(const Json& options, const std::string& folder, const HostOptions& host_options) {
  if (std::filesystem::is_directory(folder)) {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      if (!entry.path().filename().string().starts_with('.'))
        throw InputError(
            std::format("{}: the folder is not empty, and simulated files must not mix with others.", folder));
    }
  }
  Host host(host_options, folder);
  host.run(write_simulation(options, host.pool));
  host.outputs.commit();
  if (!host_options.quiet)
    say(std::format("Wrote a simulated {} to {}.", options.at("scene").get<std::string>(), folder));
}

}  // namespace stillmap::cli

#pragma once

#include <CLI/CLI.hpp>

#include "native/commands/commands.h"
#include "native/commands/parameter_flags.h"

// The options that several commands share.
namespace stillmap::cli {

/// An empty path usually comes from a shell variable that was not set, and would otherwise mean "not wanted".
CLI::Option* add_path(CLI::App& app, const std::string& flag, std::string& path, const std::string& kind,
                      const std::string& help);

void add_host_options(CLI::App& app, HostOptions& host);
void add_input_options(CLI::App& app, Input& input);
void add_presets(CLI::App& app, std::vector<std::string>& presets);
void add_settings(CLI::App& app, Request& request);
void add_parameter_flags(CLI::App& app, const std::vector<ParameterFlag>& flags, FlagValues& values);

}  // namespace stillmap::cli

#pragma once

#include "native/arguments/options.h"

namespace stillmap::cli {

/// The flags of dynamic-object-removal, which take no subcommand.
void add_reference_flags(CLI::App& app, bool for_help);

}  // namespace stillmap::cli

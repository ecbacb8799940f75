#pragma once

#include "native/arguments/options.h"

namespace stillmap::cli {

void add_live(CLI::App& app);

}  // namespace stillmap::cli

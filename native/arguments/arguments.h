#pragma once

namespace stillmap::cli {

/// Parses the command line and does what it says, or prints the help that it asks for.
void parse_and_run(int argc, char** argv);

}  // namespace stillmap::cli

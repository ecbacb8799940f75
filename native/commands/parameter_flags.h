#pragma once

#include <map>

#include "core/formats/text.h"
#include "core/methods/request.h"

// How the flags of dynamic-object-removal map to parameters.
namespace stillmap::cli {

/// A flag that sets one parameter of some algorithms.
struct ParameterFlag {
  std::string flag;
  std::string parameter;
  Names algorithms;
  int values = 1;  // -1 for one or more
};

using FlagValues = std::map<std::string, std::vector<std::string>>;  // by flag; empty if not given

/// Those of the file command, and those of the ROS 2 node.
std::vector<ParameterFlag> reference_flags();
std::vector<ParameterFlag> live_flags();

/// Adds the values that apply to the request's method, and warns of the others.
void add_flag_values(Request& request, const std::vector<ParameterFlag>& flags, const FlagValues& values, bool quiet);

}  // namespace stillmap::cli

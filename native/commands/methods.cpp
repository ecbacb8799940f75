#include <iostream>

#include "core/methods/registry.h"
#include "native/commands/commands.h"
#include "native/host/terminal.h"

namespace stillmap::cli {
namespace {

std::string list_of(const Json& names) { return join(names.get<std::vector<std::string>>(), ", "); }

void print_method(const Method& method, const Json& description) {
  std::cout << std::format("{}: {}\n  modes: {}\n", method.name, method.summary, list_of(description.at("modes")));
  if (!method.needs.empty()) std::cout << std::format("  needs: {}\n", list_of(description.at("needs")));
  for (const Preset& preset : method.presets)
    std::cout << std::format("  --preset {}\n      {}\n", preset.name, preset.help);
  for (const Parameter& parameter : method.parameters) {
    std::vector<std::string> notes;
    if (parameter.type != ValueType::kBoolean) {
      notes.push_back(std::format("{} to {}{}{}", parameter.range[0], parameter.range[1],
                                  parameter.unit.empty() ? "" : " ", parameter.unit));
    }
    if (parameter.accepts_unset) notes.emplace_back("or none");
    for (const Mode mode : parameter.modes) notes.push_back(std::format("{} mode", mode_name(mode)));
    std::cout << std::format("  --set {}={}{}\n      {}\n", parameter.name, parameter.default_text,
                             notes.empty() ? "" : "  (" + join(notes, ", ") + ")", parameter.help);
  }
}

}  // namespace

void list_methods(const std::string& name, bool as_json) {
  const std::string wanted = name.empty() ? "" : find_method(name).name;
  Json chosen = Json::array();
  for (const Json& description : describe_methods()) {
    if (wanted.empty() || description.at("name") == wanted) chosen.push_back(description);
  }
  if (as_json) {
    std::cout << json_text(chosen);
    return;
  }
  for (const Json& description : chosen) {
    if (&description != &chosen.front()) std::cout << '\n';
    print_method(find_method(description.at("name").get<std::string>()), description);
  }
}

}  // namespace stillmap::cli

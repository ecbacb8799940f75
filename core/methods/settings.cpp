#include "core/methods/settings.h"

namespace stillmap {

Settings::Settings(const std::vector<Parameter>& parameters, Mode mode) : mode_(mode) {
  for (const Parameter& parameter : parameters) {
    if (includes(parameter.modes, mode)) entries_.push_back({&parameter, parameter.parse(parameter.default_text)});
  }
}

std::size_t Settings::position(std::string_view name) const {
  const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.parameter->name == name; });
  return static_cast<std::size_t>(found - entries_.begin());
}

bool Settings::has(std::string_view name) const { return position(name) < entries_.size(); }

void Settings::set(std::string_view name, std::string_view text) {
  Entry& entry = entries_.at(position(name));
  entry.value = entry.parameter->parse(text);
}

bool Settings::is_automatic(std::string_view name) const {
  return has(name) && std::holds_alternative<Automatic>(entries_[position(name)].value);
}

bool Settings::any_automatic() const {
  return std::ranges::any_of(entries_,
                             [](const Entry& entry) { return std::holds_alternative<Automatic>(entry.value); });
}

void Settings::choose(std::string_view name, double value) {
  if (!is_automatic(name)) return;
  Entry& entry = entries_[position(name)];
  const Parameter& parameter = *entry.parameter;
  // Rounded, so that the reported value gives the same result when typed back in.
  const double per_unit = parameter.type == ValueType::kNumber ? 100 : 1;
  const double rounded = std::clamp(std::round(value * per_unit) / per_unit, parameter.range[0], parameter.range[1]);
  entry.value = parameter.type == ValueType::kBoolean ? Value(rounded != 0) : Value(rounded);
  chosen_.push_back(parameter.name);
}

Json Settings::to_json(std::optional<Affects> only) const {
  Json values = Json::object();
  for (const auto& [parameter, value] : entries_) {
    if (!only || parameter->affects == *only) values[parameter->name] = value_to_json(value, parameter->type);
  }
  return values;
}

}  // namespace stillmap

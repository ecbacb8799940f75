#include "core/methods/parameter.h"

#include <fast_float/fast_float.h>

#include <format>
#include <ranges>

#include "core/base/error.h"

namespace stillmap {
namespace {

constexpr std::size_t kMaxResolutions = 8;

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (const auto part : std::views::split(text, separator)) parts.emplace_back(part.begin(), part.end());
  return parts;
}

[[noreturn]] void refuse(const Parameter& parameter, std::string_view text) {
  const std::array<std::string_view, 5> kinds{"a number", "a whole number", "",
                                              "one number or three, such as 0.1,0.1,0.2, each",
                                              "up to 8 angles or pairs, such as 1,2x0.5, each"};
  const std::string expected = parameter.type == ValueType::kBoolean
                                   ? "true or false"
                                   : std::format("{} from {} to {}", kinds.at(static_cast<std::size_t>(parameter.type)),
                                                 parameter.range[0], parameter.range[1]);
  throw UsageError(std::format("{} must be {}{}{}, not \"{}\".", parameter.name, expected,
                               parameter.accepts_auto() ? ", or auto" : "", parameter.accepts_unset ? ", or none" : "",
                               text));
}

/// The numbers between separators, or nothing if any is not acceptable.
std::vector<double> numbers_in(const Parameter& parameter, std::string_view text, char separator) {
  using Format = fast_float::chars_format;
  std::vector<double> numbers;
  for (const std::string_view part : split(text, separator)) {
    double number = 0;
    const char* const last = part.data() + part.size();
    const auto [end, error] =
        fast_float::from_chars(std::to_address(part.begin()), last, number,
                               Format::general | Format::allow_leading_plus | Format::skip_white_space);
    const bool in_range = number >= parameter.range[0] && number <= parameter.range[1];
    const bool whole_if_needed = parameter.type != ValueType::kInteger || number == std::floor(number);
    if (error != std::errc() || end != last || !in_range || !whole_if_needed) return {};
    numbers.push_back(number);
  }
  return numbers;
}

std::vector<Resolution> parse_resolutions(const Parameter& parameter, std::string_view text) {
  std::vector<Resolution> resolutions;
  for (const std::string_view entry : split(text, ',')) {
    const auto angles = numbers_in(parameter, entry, 'x');
    if (angles.empty() || angles.size() > 2) refuse(parameter, text);
    resolutions.push_back({.horizontal = angles.front(), .vertical = angles.back()});
  }
  if (resolutions.empty() || resolutions.size() > kMaxResolutions) refuse(parameter, text);
  return resolutions;
}

}  // namespace

Value Parameter::parse(std::string_view text) const {
  if (text == "auto" && accepts_auto()) return Automatic{};
  if (text == "none" && accepts_unset) return Unset{};
  if (type == ValueType::kResolutions) return parse_resolutions(*this, text);
  if (type == ValueType::kBoolean) {
    if (text == "true" || text == "1") return true;
    if (text == "false" || text == "0") return false;
    refuse(*this, text);
  }
  const auto numbers = numbers_in(*this, text, ',');
  if (type == ValueType::kVector && numbers.size() == 3) return Vector3(numbers[0], numbers[1], numbers[2]);
  if (numbers.size() != 1) refuse(*this, text);
  return type == ValueType::kVector ? Value(Vector3(Vector3::Constant(numbers[0]))) : Value(numbers[0]);
}

bool includes(const Modes& modes, Mode mode) { return modes.empty() || std::ranges::contains(modes, mode); }

std::string_view mode_name(Mode mode) {
  return std::array<std::string_view, 3>{"sequence", "single", "online"}.at(static_cast<std::size_t>(mode));
}

Json value_to_json(const Value& value, ValueType type) {
  if (const auto* number = std::get_if<double>(&value)) {
    return type == ValueType::kInteger ? Json(std::llround(*number)) : Json(*number);
  }
  if (const auto* flag = std::get_if<bool>(&value)) return *flag;
  if (const auto* vector = std::get_if<Vector3>(&value)) return {vector->x(), vector->y(), vector->z()};
  if (const auto* resolutions = std::get_if<std::vector<Resolution>>(&value)) {
    Json list = Json::array();
    for (const auto& [horizontal, vertical] : *resolutions) list.push_back({horizontal, vertical});
    return list;
  }
  return std::holds_alternative<Automatic>(value) ? Json("auto") : Json();
}

}  // namespace stillmap

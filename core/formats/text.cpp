#include "core/formats/text.h"

#include <fast_float/fast_float.h>

#include <algorithm>

#include "core/base/buffer.h"
#include "core/formats/messages.h"

namespace stillmap {
namespace {

bool is_blank(char c) { return c == ' ' || c == '\t'; }

char lower_letter(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = lower_letter(c);
  return lower;
}

bool same_name(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower_letter, lower_letter);
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string joined;
  for (const std::string& part : parts) {
    if (&part != parts.data()) joined += separator;
    joined += part;
  }
  return joined;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line(text.begin(), std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
  text.remove_prefix(line.size());
  if (text.starts_with("\r\n")) text.remove_prefix(1);
  if (!text.empty()) text.remove_prefix(1);
  return line;
}

std::vector<std::string_view> words(std::string_view text) {
  std::vector<std::string_view> found;
  for (text = trim(text); !text.empty(); text = trim(text.substr(found.back().size()))) {
    found.emplace_back(text.begin(), std::ranges::find_if(text, is_blank));
  }
  return found;
}

std::optional<double> parse_number(std::string_view text, char decimal_mark) {
  using fast_float::chars_format;
  const fast_float::parse_options options(chars_format::general | chars_format::allow_leading_plus, decimal_mark);
  double value = 0;
  const char* end = std::to_address(text.end());
  const auto result = fast_float::from_chars_advanced(std::to_address(text.begin()), end, value, options);
  if (result.ec != std::errc::invalid_argument && result.ptr == end) return value;
  constexpr std::string_view kMinusSign = "\u2212";  // as Nordic locales write negative numbers
  if (text.starts_with(kMinusSign))
    return parse_number("-" + std::string(text.substr(kMinusSign.size())), decimal_mark);
  return std::nullopt;
}

std::optional<std::uint64_t> parse_count(std::string_view text) {
  std::uint64_t value = 0;
  const char* end = std::to_address(text.end());
  const auto result = fast_float::from_chars(std::to_address(text.begin()), end, value);
  if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
  return value;
}

std::string_view plain_text(std::span<const std::uint8_t> bytes) {
  std::string_view text = as_text(bytes);
  if (text.substr(0, text.find('\n')).contains('\0'))
    throw InputError("the file is binary or UTF-16, but UTF-8 text is needed.");
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  return text;
}

Json parse_json(std::span<const std::uint8_t> bytes) {
  try {
    return Json::parse(plain_text(bytes), nullptr, true, /*ignore_comments=*/true);
  } catch (const Json::exception& error) {
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find("] ") + 2);
    throw InputError(std::format("the JSON is not valid ({}).", valid_utf8(cause.substr(0, 200))));
  }
}

}  // namespace stillmap

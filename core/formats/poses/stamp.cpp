#include "core/formats/poses/stamp.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/formats/messages.h"
#include "core/formats/paths.h"
#include "core/formats/text_table.h"

namespace stillmap {
namespace {

constexpr std::string_view kDigits = "0123456789";

double rough_value(std::string_view number) {
  const auto value = parse_number(number, number.contains(',') ? ',' : '.');
  if (!value || !(std::abs(*value) < 9e18)) throw InputError(std::format("{} is not a time.", excerpt(number)));
  return *value;
}

/// How many decimal places of the series' unit a nanosecond is.
int places_of(const std::vector<double>& values) {
  const auto [low, high] = std::ranges::minmax(values);
  const double largest = std::max(-low, high);
  if (largest >= 1e17) return 0;
  if (largest >= 1e14) return 3;
  // A clock that starts with the sensor gives small numbers in any unit, but only nanoseconds step so far.
  if (const std::size_t middle = values.size() / 2; middle > 1 && values[middle + 1] - values[middle] >= 1e6) return 0;
  return largest >= 9e9 ? 6 : 9;
}

/// Moves the decimal mark in the text, so that no digit is lost.
Stamp scaled(std::string_view number, int places) {
  const std::size_t mantissa_end = std::min(number.size(), number.find_first_of("eE"));
  const double exponent = mantissa_end == number.size() ? 0 : parse_number(number.substr(mantissa_end + 1)).value_or(0);
  std::string digits;
  std::optional<std::size_t> mark;
  for (const char c : number.substr(0, mantissa_end)) {
    if (c == '.' || c == ',') mark = digits.size();
    if (kDigits.contains(c)) digits += c;
  }
  const double whole = static_cast<double>(mark.value_or(digits.size())) + std::min(exponent, 400.0) + places;
  if (whole < 0) return 0;
  digits.resize(static_cast<std::size_t>(whole) + 1, '0');
  const int carry = digits.back() >= '5' ? 1 : 0;
  digits.pop_back();
  return static_cast<Stamp>(parse_count(digits).value_or(0)) + carry;
}

/// Removes the digits at the end of `text`, and gives them.
std::string_view take_last_digits(std::string_view& text) {
  const std::string_view digits = text.substr(text.find_last_not_of(kDigits) + 1);
  text.remove_suffix(digits.size());
  return digits;
}

struct NamedTime {
  std::string_view whole;
  std::string_view fraction;
  bool counts_fraction = false;  // after an underscore, a count of micro- or nanoseconds that may lack leading zeros
};

std::optional<NamedTime> time_in_name(std::string_view stem) {
  const auto is_date = [](std::string_view digits) {
    const std::uint64_t value = parse_count(digits).value_or(0);
    return value >= 100'000'000 && value < 9'000'000'000'000'000'000U;
  };
  const std::string_view last = take_last_digits(stem);
  if (last.empty()) return std::nullopt;
  if (stem.ends_with('.') || stem.ends_with('_')) {
    const bool counts = stem.ends_with('_');
    stem.remove_suffix(1);
    const std::string_view whole = take_last_digits(stem);
    const bool is_seconds = counts ? is_date(whole) && last.size() <= 9 : !whole.empty() && !stem.ends_with('.');
    if (is_seconds && whole.size() <= 10) return NamedTime{whole, last, counts};
  }
  return is_date(last) ? std::optional(NamedTime{last}) : std::nullopt;
}

}  // namespace

std::vector<Stamp> parse_stamps(std::span<const std::string> numbers) {
  if (numbers.empty()) return {};
  std::vector<double> values(numbers.size());
  std::ranges::transform(numbers, values.begin(), rough_value);
  const int places = places_of(values);
  std::vector<Stamp> stamps(numbers.size());
  for (std::size_t i = 0; i < stamps.size(); ++i) stamps[i] = (values[i] < 0 ? -1 : 1) * scaled(numbers[i], places);
  return stamps;
}

std::string join_stamp(double seconds, double nanoseconds) {
  if (seconds < 0 || nanoseconds < 0 || nanoseconds >= kSecond)
    throw InputError(std::format("{} seconds and {} nanoseconds are not a time.", seconds, nanoseconds));
  return std::format("{:.0f}.{:09.0f}", std::floor(seconds), std::floor(nanoseconds));
}

std::vector<Stamp> stamps_in_names(std::span<const std::string> paths) {
  std::vector<NamedTime> times;
  std::size_t places = 6;
  for (const std::string& path : paths) {
    const auto time = time_in_name(stem_of(path));
    if (!time) return {};
    if (time->fraction.size() > 6) places = 9;
    times.push_back(*time);
  }
  std::vector<std::string> numbers;
  numbers.reserve(times.size());
  for (const auto& [whole, fraction, counts] : times)
    numbers.push_back(std::format("{}.{}{}", whole, std::string(counts ? places - fraction.size() : 0, '0'), fraction));
  std::vector<Stamp> stamps = parse_stamps(numbers);
  if (std::set(stamps.begin(), stamps.end()).size() < stamps.size()) stamps.clear();
  return stamps;
}

std::vector<Stamp> read_times(std::span<const std::uint8_t> file) {
  std::vector<std::string> numbers;
  for (TextTable table(plain_text(file), {.one_column = true}); table.next_row();) {
    table.check_width(1);
    table.finite_number(0);
    numbers.emplace_back(table.cell(0));
  }
  return parse_stamps(numbers);
}

}  // namespace stillmap

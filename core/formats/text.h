#pragma once

#include <cstdint>
#include <format>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/counted.h"
#include "core/base/error.h"
#include "core/base/json.h"

namespace stillmap {

/// The spellings of one column or key, best first.
using Names = std::vector<std::string_view>;

std::string lower_case(std::string_view text);
/// Equal but for case.
bool same_name(std::string_view a, std::string_view b);
std::string_view trim(std::string_view text);
std::string join(std::span<const std::string> parts, std::string_view separator);

/// Removes the first line from `text` and gives it. Lines end in LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

/// The parts between runs of blanks.
std::vector<std::string_view> words(std::string_view text);

/// Unset unless all of `text` is a number.
std::optional<double> parse_number(std::string_view text, char decimal_mark = '.');
std::optional<std::uint64_t> parse_count(std::string_view text);

/// A file's content without its byte order mark. Refuses what is not text.
std::string_view plain_text(std::span<const std::uint8_t> bytes);
Json parse_json(std::span<const std::uint8_t> bytes);

}  // namespace stillmap

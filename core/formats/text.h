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

/// With U+FFFD in place of invalid bytes, so that a report can hold it.
std::string valid_utf8(std::string_view text);

/// Part of a file, made safe for a message: quoted, escaped and short.
std::string excerpt(std::string_view text);

/// A sentence that `predicate` holds for these scans, naming only the first.
std::string said_of_files(std::span<const std::string_view> paths, std::string_view predicate);

/// Readers see only bytes, so their messages give only the cause. This puts the file or frame in front.
template <class Read>
auto blaming(std::string_view place, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(std::format("{}: {}", place, error.what()));
  }
}

}  // namespace stillmap

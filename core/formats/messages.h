// Naming and quoting users' files in messages.
#pragma once

#include <format>
#include <span>
#include <string>
#include <string_view>

#include "core/base/error.h"

namespace stillmap {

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

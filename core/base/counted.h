#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace stillmap {

/// 1234567 gives "1,234,567".
inline std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, ",");
  return digits;
}

/// "1 scan", "3,179 poses".
inline std::string counted(std::uint64_t count, std::string_view noun) {
  const char* const plural = noun.ends_with('x') ? "es" : "s";
  return with_commas(count).append(" ").append(noun).append(count == 1 ? "" : plural);
}

}  // namespace stillmap

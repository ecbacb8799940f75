#pragma once

#include <string>
#include <vector>

#include "core/base/buffer.h"

namespace stillmap {

/// One column of a Feather file, as a host's Arrow library gives it.
struct Column {
  std::string name;
  /// F, I or U and a size in bytes, such as "F2"; "text"; or empty for a type that is neither.
  std::string type;
  Bytes values;                                     // little-endian; for text, uint32 indices into `texts`
  std::vector<std::string> texts;                   // the distinct ones
  std::vector<std::span<const std::uint8_t>> lent;  // more values, which still lie in the library's memory
  Bytes missing;                                    // 1 for each row that has no value; empty if all have one
};

}  // namespace stillmap

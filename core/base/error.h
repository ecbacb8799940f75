#pragma once

#include <stdexcept>

namespace stillmap {

/// Data that is missing or cannot be used. The message is one sentence, naming the file and the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A request that is wrong whatever the data: an unknown method, a value out of range.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace stillmap

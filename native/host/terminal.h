#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "core/base/counted.h"
#include "core/base/job.h"
#include "core/base/json.h"

namespace stillmap::cli {

/// Drawn on standard error, and only if that is a terminal. It is erased on destruction.
class ProgressBar {
 public:
  explicit ProgressBar(bool quiet);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(const Progress& progress);

 private:
  bool enabled_;
  std::chrono::steady_clock::time_point last_drawn_;
};

/// With '?' for control characters, since file names and file content end up in messages.
std::string printable(std::string text);

/// One line on standard error.
void say(const std::string& message);
void warn(const std::vector<std::string>& warnings);

std::string json_text(const Json& json);

/// Columns padded to one width. All but the first are set to the right if `numeric`.
std::string table_text(const std::vector<std::vector<std::string>>& rows, bool numeric);

}  // namespace stillmap::cli

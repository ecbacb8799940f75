#pragma once

#include <map>
#include <string>

#include "core/base/error.h"
#include "core/base/job.h"
#include "core/session/scene.h"

namespace stillmap {

/// Drives jobs over files held in memory.
struct MemoryHost {
  std::map<std::string, Bytes> files;
  std::size_t steps = 0;

  [[nodiscard]] std::vector<FileEntry> entries() const {
    std::vector<FileEntry> all;
    all.reserve(files.size());
    for (const auto& [path, bytes] : files) all.push_back({path, bytes.size()});
    return all;
  }

  void run(Task<> task) {
    Job job(std::move(task));
    for (bool more = true; more; ++steps) {
      more = job.step();
      for (const auto& chunk : job.take_output()) {
        Bytes& file = files[chunk.path];
        file.insert(file.end(), chunk.bytes.begin(), chunk.bytes.end());
      }
      for (const auto& path : job.wanted()) {
        if (!files.contains(path)) throw InputError(path + " does not exist.");
        job.supply(files[path]);
      }
    }
  }

  template <class T>
  T run(Task<T> task) {
    std::optional<T> result;
    run(store_result(std::move(task), result));
    return std::move(result).value();
  }
};

}  // namespace stillmap

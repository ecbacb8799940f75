#pragma once

#include <gtest/gtest.h>

#include <cstring>

#include "core/formats/clouds/record_copier.h"
#include "core/session/scene.h"
#include "tests/support/memory_host.h"

namespace stillmap {

template <class T = float>
Bytes bytes_of(const std::vector<T>& values) {
  Bytes bytes(values.size() * sizeof(T));
  if (!values.empty()) std::memcpy(bytes.data(), values.data(), bytes.size());
  return bytes;
}

inline Bytes operator+(std::string_view header, const Bytes& body) {
  return to_bytes(std::string(header) + std::string(as_text(body)));
}

inline Records read_cloud(const std::string& path, Bytes file) { return format_to_read(path).read(std::move(file)); }

/// Passes if `action` throws an InputError whose message holds `cause`.
template <class Action>
testing::AssertionResult refuses(const Action& action, std::string_view cause) {
  try {
    action();
  } catch (const InputError& error) {
    if (std::string_view(error.what()).contains(cause)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the message was: " << error.what();
  }
  return testing::AssertionFailure() << "it was accepted";
}

/// Files in memory that open as a scene.
struct MemoryFolder : MemoryHost {
  ThreadPool pool{2};

  void put(const std::string& path, std::string_view text) { files[path] = to_bytes(text); }

  std::unique_ptr<Scene> open(const OpenOptions& options = {}) {
    std::vector<FileEntry> entries;
    entries.reserve(files.size());
    for (const auto& [path, bytes] : files) entries.push_back({.path = path, .size = bytes.size()});
    return run(open_scene(entries, options, pool));
  }

  Vector3 map_point(Scene& scene, std::size_t scan, std::size_t point) {
    return run(scene.map().fetch(scan))->map_point(point);
  }
};

/// A line of poses.txt that moves by `x` and `y`.
inline std::string shifted_by(double x, double y = 0) { return std::format("1 0 0 {} 0 1 0 {} 0 0 1 0\n", x, y); }

}  // namespace stillmap

#pragma once

#include <gtest/gtest.h>

#include "core/methods/request.h"
#include "core/session/runner.h"
#include "tests/support/memory_host.h"

namespace stillmap {

/// A scene of scans in memory, with poses.
class MemoryScene : public Scene {
 public:
  explicit MemoryScene(std::vector<Scan> scans, std::vector<Buffer<Truth>> truth = {})
      : scans_(std::move(scans)), truth_(std::move(truth)) {}

  void set_map(Scan map) { map_.emplace(std::vector{std::move(map)}); }

  Sequence& scans() override { return scans_; }
  Sequence& map() override { return map_ ? *map_ : scans_; }
  [[nodiscard]] bool has_poses() const override { return true; }
  [[nodiscard]] bool has_boxes() const override {
    return std::ranges::any_of(scans_.infos(), [](const ScanInfo& scan) { return !scan.boxes.empty(); });
  }
  [[nodiscard]] bool has_truth() const override { return !truth_.empty(); }
  Task<Buffer<Truth>> truth(std::size_t scan) override { co_return truth_.at(scan); }
  [[nodiscard]] const std::vector<std::string>& warnings() const override { return warnings_; }
  [[nodiscard]] Json describe() const override { return {}; }

 private:
  Sequence scans_;
  std::optional<Sequence> map_;
  std::vector<Buffer<Truth>> truth_;
  std::vector<std::string> warnings_;
};

struct MethodRun {
  std::vector<bool> removed;
  Json summary;
};

MethodRun run_method(Runner& runner, const Request& request);
MethodRun run_method(Scene& scene, const Request& request, std::size_t threads = 2);
MethodRun run_method(std::vector<Scan> scans, const Request& request, std::size_t threads = 2);

/// A count for each point of all scans, by channel.
using Channels = std::map<std::string, std::vector<int>>;
Channels gather_channels(std::vector<Scan> scans, const Request& request);

}  // namespace stillmap

#pragma once

#include "core/align/poses/check.h"
#include "core/session/poses/reposed_scene.h"

namespace stillmap {

/// What was found out about a scene's poses on opening it.
struct Diagnosis {
  enum class Source : std::uint8_t { kGiven, kDeclaredFixed, kSeenFixed, kEstimated, kNone };

  /// Another way to open the scene: one option of the library, which is also a flag.
  struct Offer {
    std::string label, option, value;

    [[nodiscard]] std::string flag() const;
  };

  Source source = Source::kGiven;
  std::string reading = "as-given";
  PoseCheck check;
  double error = 0;     // see PoseCheck::error_of
  std::string problem;  // why no method can rely on the poses
  std::vector<std::string> warnings;
  std::vector<Offer> offers;

  [[nodiscard]] Json to_json() const;
};

/// Checks the poses that came with the scans, and re-poses the scene if another reading is wanted or fits better.
Task<Diagnosis> diagnose_given(ReposedScene& scene, std::string reading, ThreadPool& pool);

/// For scans without poses: leaves a fixed sensor alone, and otherwise re-poses the scene by odometry.
Task<Diagnosis> diagnose_missing(ReposedScene& scene, const OpenOptions& options, ThreadPool& pool);

/// Such as "scan 12 (000012.bin) and 2 later scans".
std::string name_scans(const std::vector<std::size_t>& indices, const std::vector<ScanInfo>& scans);

/// The warning about scans that refinement lost.
std::string say_unrefined(const std::vector<std::size_t>& lost, const std::vector<ScanInfo>& scans);

}  // namespace stillmap

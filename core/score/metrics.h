#pragma once

#include <cstdint>
#include <span>

#include "core/base/json.h"
#include "core/cloud/label.h"

namespace stillmap {

/// Labels against ground truth, point by point. Positive means removed; unscored points count nowhere.
struct Confusion {
  std::uint64_t true_positives = 0;
  std::uint64_t false_positives = 0;
  std::uint64_t true_negatives = 0;
  std::uint64_t false_negatives = 0;

  void add(std::span<const Label> labels, std::span<const Truth> truth);

  // With nothing to divide by, these give 0, except that static_kept gives 1.
  [[nodiscard]] double precision() const;
  [[nodiscard]] double recall() const;
  [[nodiscard]] double f1() const;
  [[nodiscard]] double iou() const;
  [[nodiscard]] double static_kept() const;

  /// The counts and the five ratios, under their names here.
  [[nodiscard]] Json to_json() const;
};

}  // namespace stillmap

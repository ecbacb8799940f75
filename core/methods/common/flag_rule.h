#pragma once

#include "core/methods/method.h"

namespace stillmap {

/// Removes the points whose channel is not zero.
class FlagRule : public Rule {
 public:
  FlagRule(std::string channel, std::string reason_if_set, std::string reason_if_clear)
      : channel_(std::move(channel)), if_set_(std::move(reason_if_set)), if_clear_(std::move(reason_if_clear)) {}

  void decide(const Evidence& evidence, std::size_t first, std::span<Label> labels) const override {
    const std::span flags(evidence[channel_] + first, labels.size());
    std::ranges::transform(flags, labels.begin(), [](Count flag) { return removed_if(flag != 0); });
  }

  [[nodiscard]] std::vector<std::string> reasons(const Evidence& evidence, std::size_t point) const override {
    return {evidence[channel_][point] != 0 ? if_set_ : if_clear_};
  }

 private:
  std::string channel_, if_set_, if_clear_;
};

}  // namespace stillmap

#pragma once

#include "core/methods/common/vote_threshold.h"
#include "core/methods/common/wording.h"

namespace stillmap {

/// Removes the points whose votes reach a threshold that grows with their observations.
class ShareRule : public Rule {
 public:
  struct Channels {
    std::string votes;
    std::string observations;  // the same as `votes` if there are no others
    std::string finding;       // what a voting scan did, such as "found its voxel free"
  };

  ShareRule(Channels channels, VoteThreshold threshold)
      : channels_(std::move(channels)), threshold_(std::move(threshold)) {}

  void decide(const Evidence& evidence, std::size_t first, std::span<Label> labels) const override {
    const Count* const votes = evidence[channels_.votes] + first;
    const Count* const observations = evidence[channels_.observations] + first;
    threshold_.decide(votes, [=](std::size_t i) { return observations[i]; }, labels);
  }

  [[nodiscard]] std::vector<std::string> reasons(const Evidence& evidence, std::size_t point) const override {
    const Count votes = evidence[channels_.votes][point], observations = evidence[channels_.observations][point];
    const std::string of =
        channels_.votes == channels_.observations ? "" : std::format(", of {} that observed it", observations);
    const Count needed = threshold_.needed()[observations];
    return {std::format("{} {}{}: {} the {} needed.", counted(votes, "scan"), channels_.finding, of,
                        votes >= needed ? "at least" : "short of", needed)};
  }

 private:
  Channels channels_;
  VoteThreshold threshold_;
};

}  // namespace stillmap

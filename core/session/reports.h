#pragma once

#include "core/score/metrics.h"
#include "core/session/plan.h"

namespace stillmap {

/// What a run adds up as it goes.
struct Tally {
  std::size_t removed = 0;
  std::uint64_t comparisons = 0;
  double compute_ms = 0;
  Confusion confusion;
  Findings findings;
};

/// Whether so little or so much was removed that the summary gives a reason.
bool is_suspect(const Tally& tally, Scene& scene);

/// `data` is needed only if the tally is suspect.
Json summary_report(const Request& request, const Plan& plan, Scene& scene, const Tally& tally,
                    const std::optional<DataProfile>& data);

/// One point's evidence, testimony and verdict.
struct Trace {
  std::size_t scan = 0;
  std::size_t point = 0;
  Vector3 position;
  const Evidence& evidence;
  std::vector<Testimony> testimony;
};

Json explanation_report(const Trace& trace, const Rule& rule, const Sequence& scans);

}  // namespace stillmap

#pragma once

#include "core/base/job.h"
#include "core/methods/method.h"

namespace stillmap {

/// Feeds a recorded sequence to an online method, scan by scan.
class Replay : public Gatherer {
 public:
  Replay(std::unique_ptr<OnlineGatherer> online, Sequence& scans) : online_(std::move(online)), scans_(scans) {}

  Task<std::vector<Evidence>> gather(IndexRange range) override {
    std::vector<Evidence> evidence;
    const auto scans = co_await scans_.fetch(range);
    for (std::size_t i = 0; i < scans.size(); ++i) {
      online_->expect(i + 1 < scans.size() ? scans[i + 1] : nullptr);
      evidence.push_back(online_->push(scans[i]));
      co_await report_progress("Filtering scans", range.begin + evidence.size(), scans_.size());
    }
    co_return evidence;
  }

  Task<std::vector<Testimony>> testify(ScanPtr scan, std::size_t scan_index, std::size_t point) override {
    for (const IndexRange earlier : split_range(scan_index, 1)) co_await gather(earlier);
    co_return online_->testify(scan, point);
  }

  [[nodiscard]] Findings findings() const override { return online_->findings(); }

 private:
  std::unique_ptr<OnlineGatherer> online_;
  Sequence& scans_;
};

}  // namespace stillmap

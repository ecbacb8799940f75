#pragma once

#include "core/base/job.h"
#include "core/methods/method.h"

namespace stillmap {

/// Calls `work(scan, index, seat)` for each scan, several at once, and then `finish(seat)` for those in order. A seat
/// is below pool.size(), and names memory that one scan has to itself from `work` to `finish`.
inline Task<> for_each_scan(Sequence& scans, ThreadPool& pool, std::string stage,
                            std::function<void(const ScanPtr&, std::size_t, std::size_t)> work,
                            std::function<void(std::size_t)> finish = {}) {
  for (const IndexRange batch : split_range(scans.size(), pool.size())) {
    const auto fetched = co_await scans.fetch(batch);
    pool.for_each(batch.size(), [&](std::size_t seat) { work(fetched[seat], batch.begin + seat, seat); });
    for (std::size_t seat = 0; finish && seat < batch.size(); ++seat) finish(seat);
    co_await report_progress(stage, batch.end, scans.size());
  }
}

/// The testimony of the scans that have any, in order, from `ask(scan, index, seat)`.
inline Task<std::vector<Testimony>> ask_each_scan(
    Inputs inputs, std::function<std::optional<Testimony>(const Scan&, std::size_t, std::size_t)> ask) {
  std::vector<std::optional<Testimony>> answers(inputs.pool.size());
  std::vector<Testimony> testimony;
  co_await for_each_scan(
      inputs.scans, inputs.pool, "Asking each scan",
      [&](const ScanPtr& scan, std::size_t index, std::size_t seat) { answers[seat] = ask(*scan, index, seat); },
      [&](std::size_t seat) {
        if (answers[seat]) testimony.push_back(std::move(*answers[seat]));
      });
  co_return testimony;
}

}  // namespace stillmap

#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/base/budget_cache.h"
#include "core/base/index_range.h"
#include "core/base/task.h"
#include "core/cloud/scan.h"
#include "core/formats/messages.h"

namespace stillmap {

/// Scans in order. Their descriptions stay in memory; their points are cached, and read again when needed.
class Sequence {
 public:
  /// Gives the points of the scans with these indices.
  using Reader = std::function<Task<std::vector<Points>>(std::vector<std::size_t>)>;

  Sequence(Reader reader, std::size_t cache_bytes);

  /// Scans that are all in memory.
  explicit Sequence(std::vector<Scan> scans);

  /// Adds a scan that `measure_points` has seen. Its points may since have been dropped, to be read when needed.
  void append(Scan scan);

  /// The same points under other descriptions, such as new poses. This sequence must outlive the result.
  [[nodiscard]] Sequence described_as(std::vector<ScanInfo> infos);

  /// Some of the scans, in this order. This sequence must outlive the result.
  [[nodiscard]] Sequence excerpt(const std::vector<std::size_t>& indices);

  /// Reads those of the scans that never were, so that their descriptions are whole.
  Task<> measure(std::vector<std::size_t> indices);

  [[nodiscard]] std::size_t size() const { return infos_.size(); }
  [[nodiscard]] const std::vector<ScanInfo>& infos() const { return infos_; }
  [[nodiscard]] std::size_t point_count() const { return first_points_.back(); }

  /// Where the scan's points start when all scans are laid end to end. `size()` gives the total.
  /// Scans that were appended unread count as empty.
  [[nodiscard]] std::size_t first_point(std::size_t scan) const { return first_points_.at(scan); }
  [[nodiscard]] std::size_t scan_of_point(std::size_t point) const;

  /// One scan's part of values that were given for all points.
  template <class T>
  [[nodiscard]] std::span<const T> of_scan(std::span<const T> values, std::size_t scan) const {
    return values.subspan(first_point(scan), infos_[scan].point_count);
  }

  /// Consecutive scans, grouped so that each group holds about `points` points, and as many scans for each thread.
  [[nodiscard]] std::vector<IndexRange> batches(std::size_t points, std::size_t threads = 1) const;

  Task<std::vector<ScanPtr>> fetch(std::vector<std::size_t> indices);
  Task<std::vector<ScanPtr>> fetch(IndexRange range);
  Task<ScanPtr> fetch(std::size_t index);

 private:
  ScanPtr remember(std::size_t index, Scan scan);

  Reader reader_;
  std::vector<ScanInfo> infos_;
  std::vector<std::size_t> first_points_{0};
  BudgetCache<Scan> cache_;
  std::vector<std::weak_ptr<const Scan>> in_use_;  // finds scans that left the cache while someone held them
};

}  // namespace stillmap

#include "core/cloud/sequence.h"

#include <format>
#include <utility>

#include "core/base/error.h"
#include "core/base/job.h"
#include "core/formats/messages.h"

namespace stillmap {
namespace {

Task<std::vector<Points>> share_points(Sequence& owner, std::vector<std::size_t> indices) {
  std::vector<Points> points;
  for (const ScanPtr& scan : co_await owner.fetch(std::move(indices))) points.push_back(scan->points.shared());
  co_return points;
}

}  // namespace

Sequence::Sequence(Reader reader, std::size_t cache_bytes) : reader_(std::move(reader)), cache_(cache_bytes) {}

Sequence::Sequence(std::vector<Scan> scans) : cache_(std::numeric_limits<std::size_t>::max()) {
  for (Scan& scan : scans) {
    measure_points(scan);
    append(std::move(scan));
  }
}

void Sequence::append(Scan scan) {
  infos_.push_back(scan.info);
  in_use_.emplace_back();
  first_points_.push_back(point_count() + scan.info.point_count);
  if (scan.info.is_read && scan.points.size() == scan.info.point_count) remember(size() - 1, std::move(scan));
}

Sequence Sequence::described_as(std::vector<ScanInfo> infos) {
  Sequence view([this](std::vector<std::size_t> indices) { return share_points(*this, std::move(indices)); }, 0);
  for (ScanInfo& info : infos) view.append({.info = std::move(info)});
  return view;
}

Sequence Sequence::excerpt(const std::vector<std::size_t>& indices) {
  const auto read = [this, indices](std::vector<std::size_t> wanted) {
    for (std::size_t& index : wanted) index = indices[index];
    return share_points(*this, std::move(wanted));
  };
  Sequence view(read, 0);
  for (const std::size_t index : indices) view.append({.info = infos_.at(index)});
  return view;
}

Task<> Sequence::measure(std::vector<std::size_t> indices) {
  std::erase_if(indices, [&](std::size_t index) { return infos_.at(index).is_read; });
  for (const IndexRange step : split_range(indices.size(), 16)) {
    const auto some = std::span(indices).subspan(step.begin, step.size());
    co_await fetch(std::vector(some.begin(), some.end()));
    co_await report_progress("Reading neighbours", step.end, indices.size());
  }
}

std::size_t Sequence::scan_of_point(std::size_t point) const {
  if (point >= point_count())
    throw UsageError(std::format("There is no point {}: the scene has {}.", point, point_count()));
  return static_cast<std::size_t>(std::ranges::upper_bound(first_points_, point) - first_points_.begin()) - 1;
}

std::vector<IndexRange> Sequence::batches(std::size_t points, std::size_t threads) const {
  std::vector<IndexRange> ranges;
  for (std::size_t begin = 0, end = 0; begin < size(); begin = end) {
    while (end < size() &&
           (end == begin || (end - begin) % threads != 0 || first_point(end) - first_point(begin) < points))
      ++end;
    ranges.push_back({.begin = begin, .end = end});
  }
  return ranges;
}

Task<std::vector<ScanPtr>> Sequence::fetch(std::vector<std::size_t> indices) {
  std::vector<ScanPtr> scans;
  std::vector<std::size_t> missing;
  for (const std::size_t index : indices) {
    scans.push_back(cache_.find(index));
    if (!scans.back()) scans.back() = in_use_.at(index).lock();
    if (!scans.back()) missing.push_back(index);
  }
  if (missing.empty()) co_return scans;

  const double start_ms = co_await compute_ms();
  std::vector<Points> read = co_await reader_(missing);
  co_await rewind_compute_ms(start_ms);
  auto points = read.begin();
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (scans[i]) continue;
    Scan scan{.info = infos_.at(indices[i]), .points = std::move(*points++)};
    if (!std::exchange(scan.info.is_read, true)) {
      measure_points(scan);
      infos_[indices[i]] = scan.info;
    }
    if (scan.points.size() != scan.info.point_count)
      throw InputError(std::format("{} has changed since it was opened.", scan.info.name));
    scans[i] = remember(indices[i], std::move(scan));
  }
  co_return scans;
}

Task<std::vector<ScanPtr>> Sequence::fetch(IndexRange range) { return fetch(range.indices()); }

Task<ScanPtr> Sequence::fetch(std::size_t index) { co_return (co_await fetch(std::vector{index})).front(); }

ScanPtr Sequence::remember(std::size_t index, Scan scan) {
  auto shared = std::make_shared<const Scan>(std::move(scan));
  cache_.insert(index, shared, shared->points.bytes());
  in_use_[index] = shared;
  return shared;
}

}  // namespace stillmap

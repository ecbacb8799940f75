#include "core/session/shard/parts.h"

#include "core/align/poses/trajectory.h"
#include "core/cloud/frames.h"
#include "core/formats/messages.h"
#include "core/session/poses/diagnosis.h"

namespace stillmap {
namespace {

class PartsGatherer : public Gatherer {
 public:
  PartsGatherer(PartsPlan plan, Sequence& whole, ThreadPool& pool)
      : plan_(std::move(plan)), whole_(whole), pool_(pool) {}

  Task<std::vector<Evidence>> gather(IndexRange range) override {
    std::vector<Evidence> evidence;
    while (range.size() > 0) {
      if (!part_.labelled.contains(range.begin)) {
        co_await enter_part_of(range.begin);
        for (const IndexRange skipped : split_range(plan_.starts_at_first ? position(range.begin) : 0, pool_.size()))
          co_await gatherer_->gather(skipped);
      }
      const std::size_t count = std::min(range.end, part_.labelled.end) - range.begin;
      std::ranges::move(co_await gatherer_->gather(IndexRange{.end = count}.shifted(position(range.begin))),
                        std::back_inserter(evidence));
      range.begin += count;
    }
    co_return evidence;
  }

  Task<std::vector<Testimony>> testify(ScanPtr scan, std::size_t index, std::size_t point) override {
    co_await enter_part_of(index);
    const ScanPtr as_used = co_await posed_->fetch(position(index));
    auto testimony = co_await gatherer_->testify(as_used, position(index), point);
    const Pose to_whole = scan->info.pose * as_used->info.pose.inverse();
    for (Testimony& said : testimony) {
      said.scan = part_.scans.at(said.scan);
      if (said.region) said.region->shape.move(to_whole);
    }
    co_return testimony;
  }

  [[nodiscard]] std::uint64_t comparisons() const override {
    return earlier_comparisons_ + (gatherer_ ? gatherer_->comparisons() : 0);
  }

  /// The details are the last part's.
  [[nodiscard]] Findings findings() const override {
    Findings findings = found_by_method();
    if (!lost_.empty()) findings.warnings.push_back(say_unrefined(lost_, whole_.infos()));
    return findings;
  }

 private:
  [[nodiscard]] Findings found_by_method() const {
    Findings findings = gatherer_ ? gatherer_->findings() : Findings();
    for (const std::string& warning : earlier_warnings_) {
      if (!std::ranges::contains(findings.warnings, warning)) findings.warnings.push_back(warning);
    }
    return findings;
  }

  [[nodiscard]] std::size_t position(std::size_t scan) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(part_.scans, scan) - part_.scans.begin());
  }

  Task<> enter_part_of(std::size_t scan) {
    earlier_comparisons_ = comparisons();
    earlier_warnings_ = found_by_method().warnings;
    gatherer_.reset();
    part_ = plan_.part_of(scan);
    if (const std::size_t first = part_.scans.front(); plan_.refines) {
      const auto rest_of_frame =
          IndexRange{.begin = back_to_first_sensor(whole_.infos(), first), .end = first}.indices();
      part_.scans.insert(part_.scans.begin(), rest_of_frame.begin(), rest_of_frame.end());
    }
    co_await whole_.measure(part_.scans);
    given_ = std::make_unique<Sequence>(whole_.excerpt(part_.scans));
    std::vector<ScanInfo> infos = given_->infos();
    if (plan_.refines) {
      Trajectory path = co_await refine_poses(*given_, pool_);
      infos = std::move(path.scans);
      for (const std::size_t lost : path.lost) {
        if (part_.labelled.contains(part_.scans[lost])) lost_.push_back(part_.scans[lost]);
      }
    }
    posed_ = std::make_unique<Sequence>(given_->described_as(std::move(infos)));
    gatherer_ = plan_.gatherer(*posed_);
  }

  PartsPlan plan_;
  Sequence& whole_;
  ThreadPool& pool_;
  Part part_;
  std::unique_ptr<Sequence> given_, posed_;
  std::unique_ptr<Gatherer> gatherer_;
  std::uint64_t earlier_comparisons_ = 0;
  std::vector<std::string> earlier_warnings_;
  std::vector<std::size_t> lost_;
};

}  // namespace

Part leg_of(std::size_t scan, std::size_t scans) {
  constexpr std::size_t kOverlap = 128;
  const std::size_t begin = scan / kLegScans * kLegScans, end = std::min(begin + kLegScans, scans);
  const IndexRange read{.begin = begin - std::min(begin, kOverlap), .end = std::min(end + kOverlap, scans)};
  return {.labelled = {.begin = begin, .end = end}, .scans = read.indices()};
}

Part neighbourhood_of(IndexRange shard, std::span<const ScanInfo> scans, double distance) {
  std::vector<Vector3> places;
  for (const ScanInfo& own : scans.subspan(shard.begin, shard.size())) {
    if (places.empty() || (own.origin() - places.back()).norm() > 1) places.push_back(own.origin());
  }
  Part part{.labelled = shard};
  for (std::size_t i = 0; i < scans.size(); ++i) {
    const auto is_near = [&, origin = scans[i].origin()](const Vector3& place) {
      return (place - origin).norm() <= distance + 1;
    };
    if (shard.contains(i) || std::ranges::any_of(places, is_near)) part.scans.push_back(i);
  }
  return part;
}

std::unique_ptr<Gatherer> gather_in_parts(PartsPlan plan, Sequence& whole, ThreadPool& pool) {
  return std::make_unique<PartsGatherer>(std::move(plan), whole, pool);
}

}  // namespace stillmap

#include "core/methods/common/combine.h"

namespace stillmap {
namespace {

template <class T>
std::vector<T> joined(std::vector<T> first, std::vector<T> second) {
  std::ranges::move(second, std::back_inserter(first));
  return first;
}

class BothGatherers : public Gatherer {
 public:
  BothGatherers(std::unique_ptr<Gatherer> first, std::unique_ptr<Gatherer> second)
      : first_(std::move(first)), second_(std::move(second)) {}

  Task<std::vector<Evidence>> gather(IndexRange scans) override {
    auto evidence = co_await first_->gather(scans);
    auto more = co_await second_->gather(scans);
    for (std::size_t i = 0; i < evidence.size(); ++i) evidence[i].channels.merge(more[i].channels);
    co_return evidence;
  }

  Task<std::vector<Testimony>> testify(ScanPtr scan, std::size_t scan_index, std::size_t point) override {
    auto testimony = co_await first_->testify(scan, scan_index, point);
    co_return joined(std::move(testimony), co_await second_->testify(scan, scan_index, point));
  }

  [[nodiscard]] std::uint64_t comparisons() const override { return first_->comparisons() + second_->comparisons(); }

 private:
  std::unique_ptr<Gatherer> first_, second_;
};

template <class Join>
class JoinedRules : public Rule {
 public:
  JoinedRules(std::unique_ptr<Rule> first, std::unique_ptr<Rule> second)
      : first_(std::move(first)), second_(std::move(second)) {}

  void decide(const Evidence& evidence, std::size_t first, std::span<Label> labels) const override {
    Buffer<Label> others(labels.size());
    first_->decide(evidence, first, labels);
    second_->decide(evidence, first, others);
    fold_labels<Join>(labels, others);
  }

  [[nodiscard]] std::vector<std::string> reasons(const Evidence& evidence, std::size_t point) const override {
    return joined(first_->reasons(evidence, point), second_->reasons(evidence, point));
  }

 private:
  std::unique_ptr<Rule> first_, second_;
};

}  // namespace

std::unique_ptr<Gatherer> gather_both(std::unique_ptr<Gatherer> first, std::unique_ptr<Gatherer> second) {
  return std::make_unique<BothGatherers>(std::move(first), std::move(second));
}

std::unique_ptr<Rule> remove_if_both(std::unique_ptr<Rule> first, std::unique_ptr<Rule> second) {
  return std::make_unique<JoinedRules<std::bit_and<>>>(std::move(first), std::move(second));
}

std::unique_ptr<Rule> remove_if_either(std::unique_ptr<Rule> first, std::unique_ptr<Rule> second) {
  return std::make_unique<JoinedRules<std::bit_or<>>>(std::move(first), std::move(second));
}

}  // namespace stillmap

#include "core/score/metrics.h"

#include <stdexcept>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/score/metrics.cpp"
#include <hwy/foreach_target.h>

#include "core/base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace stillmap::HWY_NAMESPACE {

void count_outcomes(std::span<const Label> labels, std::span<const Truth> truth, Confusion& total) {
  const hn::ScalableTag<std::uint8_t> d;
  const auto* label_bytes = reinterpret_cast<const std::uint8_t*>(labels.data());
  const auto* truth_bytes = reinterpret_cast<const std::uint8_t*>(truth.data());
  const auto is = [&](auto values, auto wanted)
                      HWY_ATTR { return hn::Eq(values, hn::Set(d, static_cast<std::uint8_t>(wanted))); };
  Confusion counts = total;
  for (std::size_t i = 0; i < labels.size(); i += hn::Lanes(d)) {
    const std::size_t left = labels.size() - i;
    const auto removed = is(hn::LoadN(d, label_bytes + i, left), Label::kRemoved);
    const auto actual = hn::LoadNOr(hn::Set(d, static_cast<std::uint8_t>(Truth::kUnscored)), d, truth_bytes + i, left);
    counts.true_positives += hn::CountTrue(d, hn::And(removed, is(actual, Truth::kMoving)));
    counts.false_positives += hn::CountTrue(d, hn::And(removed, is(actual, Truth::kStatic)));
    counts.true_negatives += hn::CountTrue(d, hn::AndNot(removed, is(actual, Truth::kStatic)));
    counts.false_negatives += hn::CountTrue(d, hn::AndNot(removed, is(actual, Truth::kMoving)));
  }
  total = counts;
}

}  // namespace stillmap::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace stillmap {
namespace {

double share(std::uint64_t part, std::uint64_t rest, double if_empty = 0) {
  return part + rest == 0 ? if_empty : static_cast<double>(part) / static_cast<double>(part + rest);
}

}  // namespace

HWY_EXPORT(count_outcomes);

void Confusion::add(std::span<const Label> labels, std::span<const Truth> truth) {
  if (labels.size() != truth.size()) throw std::logic_error("Labels and ground truth differ in length.");
  HWY_DYNAMIC_DISPATCH(count_outcomes)(labels, truth, *this);
}

double Confusion::precision() const { return share(true_positives, false_positives); }
double Confusion::recall() const { return share(true_positives, false_negatives); }
double Confusion::f1() const { return share(2 * true_positives, false_positives + false_negatives); }
double Confusion::iou() const { return share(true_positives, false_positives + false_negatives); }
double Confusion::static_kept() const { return share(true_negatives, false_positives, 1); }

Json Confusion::to_json() const {
  return {{"precision", precision()},
          {"recall", recall()},
          {"f1", f1()},
          {"iou", iou()},
          {"static_kept", static_kept()},
          {"true_positives", true_positives},
          {"false_positives", false_positives},
          {"true_negatives", true_negatives},
          {"false_negatives", false_negatives}};
}

}  // namespace stillmap
#endif

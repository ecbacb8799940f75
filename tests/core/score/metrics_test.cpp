#include "core/score/metrics.h"

#include <gtest/gtest.h>

namespace stillmap {
namespace {

TEST(Confusion, CountsEachOutcomeAndSkipsUnscoredPoints) {
  std::vector<Label> labels;
  std::vector<Truth> truth;
  const auto add = [&](std::size_t count, Label label, Truth actual) {
    labels.insert(labels.end(), count, label);
    truth.insert(truth.end(), count, actual);
  };
  add(30, Label::kRemoved, Truth::kMoving);
  add(10, Label::kRemoved, Truth::kStatic);
  add(7, Label::kRemoved, Truth::kUnscored);
  add(20, Label::kKept, Truth::kMoving);
  add(90, Label::kKept, Truth::kStatic);
  Confusion confusion;
  confusion.add(labels, truth);
  EXPECT_DOUBLE_EQ(confusion.precision(), 0.75);
  EXPECT_DOUBLE_EQ(confusion.recall(), 0.6);
  EXPECT_DOUBLE_EQ(confusion.f1(), 2.0 / 3);
  EXPECT_DOUBLE_EQ(confusion.iou(), 0.5);
  EXPECT_DOUBLE_EQ(confusion.static_kept(), 0.9);
}

TEST(Confusion, EmptyRatiosAreZeroExceptStaticKept) {
  EXPECT_EQ(Confusion().f1(), 0);
  EXPECT_EQ(Confusion().static_kept(), 1);
}

}  // namespace
}  // namespace stillmap

#include "core/base/thread_pool.h"

#include <gtest/gtest.h>

namespace stillmap {
namespace {

TEST(ThreadPool, VisitsEveryIndexOncePerLoop) {
  ThreadPool pool(3);
  std::vector<int> visits(100);
  for (int loop = 0; loop < 200; ++loop) pool.for_each(visits.size(), [&](std::size_t i) { ++visits[i]; });
  EXPECT_EQ(visits, std::vector<int>(100, 200));
}

TEST(ThreadPool, RethrowsTheFailureWithTheLowestIndex) {
  ThreadPool pool(3);
  try {
    pool.for_each(50, [](std::size_t i) {
      if (i % 10 == 7) throw std::runtime_error(std::to_string(i));
    });
    FAIL();
  } catch (const std::runtime_error& error) {
    EXPECT_STREQ(error.what(), "7");
  }
}

}  // namespace
}  // namespace stillmap

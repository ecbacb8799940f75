#include "core/base/job.h"

#include <gtest/gtest.h>

#include "tests/support/memory_host.h"

namespace stillmap {
namespace {

Task<std::size_t> copy_file(std::string from, std::string to) {
  Bytes bytes = co_await read_file(std::move(from));
  const std::size_t size = bytes.size();
  co_await append_to_file(std::move(to), std::move(bytes));
  co_return size;
}

Task<std::size_t> join_files() { co_return co_await copy_file("a", "out") + co_await copy_file("b", "out"); }

Task<> count_to_four(std::shared_ptr<int> counter) {
  for (; *counter < 4; ++*counter) co_await report_progress("Counting", *counter, 4);
}

Task<> fail_after_a_step() {
  co_await end_step();
  throw InputError("broken");
}

Task<> wait_for(Task<> task) { co_await task; }

TEST(Job, NestedTasksReadAndWriteThroughTheHost) {
  MemoryHost host{.files = {{"a", to_bytes("still")}, {"b", to_bytes("map")}}};
  EXPECT_EQ(host.run(join_files()), 8U);
  EXPECT_EQ(as_text(host.files["out"]), "stillmap");
}

TEST(Job, DestroyingItStopsTheWorkAndFreesWhatItHeld) {
  const auto counter = std::make_shared<int>(0);
  {
    Job job(wait_for(count_to_four(counter)));
    job.step();
    job.step();
    EXPECT_EQ(job.progress().stage, "Counting");
    EXPECT_EQ(job.progress().fraction, 0.25);
  }
  EXPECT_EQ(*counter, 1);
  EXPECT_EQ(counter.use_count(), 1);
}

TEST(Job, AFailureInANestedTaskReachesTheHost) {
  EXPECT_THROW(MemoryHost().run(wait_for(fail_after_a_step())), InputError);
}

}  // namespace
}  // namespace stillmap

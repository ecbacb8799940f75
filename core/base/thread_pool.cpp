#include "core/base/thread_pool.h"

#ifdef __linux__
#include <sched.h>
#endif

#include <algorithm>
#include <utility>

namespace stillmap {
namespace {

/// Loops follow each other within microseconds, and waking a sleeping thread takes longer than that.
void wait_for_change(const std::atomic<int>& value, int old) {
  constexpr int kSpins = 200'000;
  for (int spin = 0; spin < kSpins; ++spin) {
    if (value.load() != old) return;
  }
  // ThreadSanitizer sees no ordering in the wait alone.
  while (value.load() == old) value.wait(old);
}

}  // namespace

std::size_t core_count() {
#ifdef __linux__
  if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

ThreadPool::ThreadPool(std::size_t threads) {
  for (std::size_t thread = 1; thread < threads; ++thread) {
    helpers_.emplace_back([this, thread] { serve(thread); });
  }
}

ThreadPool::~ThreadPool() {
  body_ = nullptr;
  ++loops_started_;
  loops_started_.notify_all();
  for (auto& helper : helpers_) helper.join();
}

void ThreadPool::for_each(std::size_t count, const std::function<void(std::size_t, std::size_t)>& body) {
  if (count <= 1 || helpers_.empty()) {
    for (std::size_t index = 0; index < count; ++index) body(index, 0);
    return;
  }
  body_ = &body;
  count_ = count;
  next_index_ = 0;
  busy_helpers_ = static_cast<int>(helpers_.size());
  ++loops_started_;
  loops_started_.notify_all();
  work(0);
  for (int busy = busy_helpers_; busy != 0; busy = busy_helpers_) wait_for_change(busy_helpers_, busy);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::for_each(std::size_t count, const std::function<void(std::size_t)>& body) {
  for_each(count, [&body](std::size_t index, std::size_t) { body(index); });
}

void ThreadPool::serve(std::size_t thread) {
  for (int loops_seen = 0;;) {
    wait_for_change(loops_started_, loops_seen);
    if (body_ == nullptr) return;
    work(thread);
    loops_seen = loops_started_;
    if (--busy_helpers_ == 0) busy_helpers_.notify_one();
  }
}

void ThreadPool::work(std::size_t thread) {
  for (std::size_t index = next_index_++; index < count_; index = next_index_++) {
    try {
      (*body_)(index, thread);
    } catch (...) {
      const std::scoped_lock lock(failure_mutex_);
      if (!failure_ || index < failed_index_) {
        failure_ = std::current_exception();
        failed_index_ = index;
      }
    }
  }
}

}  // namespace stillmap

#pragma once

#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace stillmap {

constexpr std::size_t kMostThreads = 1024;

/// The cores that this process may use, which under taskset or a batch system are not all of them.
std::size_t core_count();

/// Threads that start once and share loops with the caller. One loop runs at a time.
class ThreadPool {
 public:
  /// `threads` counts the caller, so 1 starts none.
  explicit ThreadPool(std::size_t threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  [[nodiscard]] std::size_t size() const { return helpers_.size() + 1; }

  /// Calls `body(index, thread)` for each index below `count`, in no fixed order. `thread` is below
  /// size(), for picking scratch memory. If calls throw, the lowest index's exception is rethrown.
  void for_each(std::size_t count, const std::function<void(std::size_t, std::size_t)>& body);
  void for_each(std::size_t count, const std::function<void(std::size_t)>& body);

 private:
  void serve(std::size_t thread);
  void work(std::size_t thread);

  std::vector<std::thread> helpers_;
  const std::function<void(std::size_t, std::size_t)>* body_ = nullptr;  // null tells helpers to stop
  std::size_t count_ = 0;
  std::atomic<std::size_t> next_index_ = 0;
  std::atomic<int> loops_started_ = 0;
  std::atomic<int> busy_helpers_ = 0;

  std::mutex failure_mutex_;
  std::exception_ptr failure_;
  std::size_t failed_index_ = 0;
};

}  // namespace stillmap

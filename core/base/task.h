#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <utility>

namespace stillmap {

struct JobState;

struct TaskPromiseBase {
  JobState* job = nullptr;
  std::exception_ptr failure;

  static std::suspend_always initial_suspend() noexcept { return {}; }
  static std::suspend_always final_suspend() noexcept { return {}; }
  void unhandled_exception() noexcept { failure = std::current_exception(); }
};

template <class T>
struct TaskPromise : TaskPromiseBase {
  std::optional<T> value;
  void return_value(T result) { value.emplace(std::move(result)); }
};

template <>
struct TaskPromise<void> : TaskPromiseBase {
  static void return_void() {}
};

/// Makes `task` the coroutine that the job resumes next.
void enter_task(JobState& job, std::coroutine_handle<> task);

/// Work that can pause for the host (see job.h). It starts when awaited, and what it takes by
/// reference must outlive it. A coroutine lambda must outlive its task too, so prefer functions.
template <class T = void>
class [[nodiscard]] Task {
 public:
  struct promise_type : TaskPromise<T> {
    Task get_return_object() { return Task(std::coroutine_handle<promise_type>::from_promise(*this)); }
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Task& operator=(Task&&) = delete;
  ~Task() {
    if (handle_) handle_.destroy();
  }

  void start(JobState& job) {
    handle_.promise().job = &job;
    enter_task(job, handle_);
  }

  static bool await_ready() noexcept { return false; }

  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> caller) {
    start(*caller.promise().job);
  }

  T await_resume() {
    auto& promise = handle_.promise();
    if (promise.failure) std::rethrow_exception(promise.failure);
    if constexpr (!std::is_void_v<T>) return std::move(promise.value).value();
  }

 private:
  explicit Task(std::coroutine_handle<promise_type> handle) : handle_(handle) {}

  std::coroutine_handle<promise_type> handle_;
};

}  // namespace stillmap

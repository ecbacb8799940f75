#pragma once

#include "core/base/job.h"
#include "wasm/bindings/values.h"

namespace stillmap::bindings {

/// A Job for JavaScript, whose failures come back as values.
class BoundJob {
 public:
  explicit BoundJob(Task<val> task) : job_(store_result(std::move(task), result_)) {}

  /// `{state: "working", wanted, output, progress}`, `{state: "done", output, result}` or
  /// `{state: "failed", kind, message}`. `supplied` holds the content of the files that the last step wanted.
  val step(const val& supplied);

 private:
  val try_step(const val& supplied);
  val to_blob(const Bytes& bytes);

  val staging_;
  std::optional<val> result_;
  Job job_;
};

/// `start` is a function that takes what `task` takes, and returns the task as a job.
template <auto task>
struct AsJob;

template <class... Arguments, Task<val> (*task)(Arguments...)>
struct AsJob<task> {
  static std::unique_ptr<BoundJob> start(Arguments... arguments) {
    return std::make_unique<BoundJob>(task(std::move(arguments)...));
  }
};

}  // namespace stillmap::bindings

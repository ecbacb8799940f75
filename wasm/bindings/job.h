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

  std::optional<val> result_;
  Job job_;
};

}  // namespace stillmap::bindings

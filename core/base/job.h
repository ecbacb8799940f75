#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/base/buffer.h"
#include "core/base/task.h"

namespace stillmap {

struct Progress {
  std::string stage;
  double fraction = 0;  // of this stage
};

/// Bytes to append to the named output.
struct OutputChunk {
  std::string path;
  Bytes bytes;
};

/// The host's handle on a task. Destroying it between steps cancels the work.
///
///     for (bool more = true; more;) {
///       more = job.step();
///       for (auto& chunk : job.take_output()) append(chunk.path, chunk.bytes);
///       for (const auto& path : job.wanted()) job.supply(read(path));
///     }
class Job {
 public:
  explicit Job(Task<> task);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job();

  /// Works until the task next pauses. False once it has finished. Throws what the task throws.
  bool step();

  /// The files that the next step needs. Supply each one's content, in this order.
  [[nodiscard]] const std::vector<std::string>& wanted() const;
  void supply(Bytes content);

  std::vector<OutputChunk> take_output();
  [[nodiscard]] const Progress& progress() const;

 private:
  std::unique_ptr<JobState> state_;
  Task<> task_;
};

/// Stores a task's result, so that a Job can run it.
template <class T>
Task<> store_result(Task<T> task, std::optional<T>& result) {
  result.emplace(co_await task);
}

// What a task can ask of the host. All but the last two end the step.

Task<std::vector<Bytes>> read_files(std::vector<std::string> paths);
Task<Bytes> read_file(std::string path);
Task<> append_to_file(std::string path, Bytes bytes);
Task<> report_progress(std::string stage, std::size_t done, std::size_t total);
Task<> end_step();

/// Wall time spent inside this job's steps so far, which leaves out the host's reading and writing.
Task<double> compute_ms();

/// Puts that clock back to an earlier reading, to leave out time that went on decoding files.
Task<> rewind_compute_ms(double earlier);

}  // namespace stillmap

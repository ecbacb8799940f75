#include "core/base/job.h"

#include <chrono>
#include <stdexcept>

namespace stillmap {

using Clock = std::chrono::steady_clock;

struct JobState {
  // The job resumes tasks from here, as WebAssembly builds lack the tail calls to chain them directly.
  std::vector<std::coroutine_handle<>> call_stack;
  bool step_ended = false;
  std::vector<std::string> wanted;
  std::vector<Bytes> supplied;
  std::vector<OutputChunk> output;
  Progress progress;
  Clock::time_point step_start;
  Clock::duration earlier_steps{};
};

namespace {

struct CurrentJob {
  JobState* job = nullptr;

  static bool await_ready() noexcept { return false; }
  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> caller) noexcept {
    job = caller.promise().job;
  }
  [[nodiscard]] JobState& await_resume() const noexcept { return *job; }
};

}  // namespace

void enter_task(JobState& job, std::coroutine_handle<> task) { job.call_stack.push_back(task); }

Job::Job(Task<> task) : state_(std::make_unique<JobState>()), task_(std::move(task)) { task_.start(*state_); }

Job::~Job() = default;

bool Job::step() {
  JobState& job = *state_;
  if (job.supplied.size() != job.wanted.size()) throw std::logic_error("A job was not given the files it wants.");
  job.step_start = Clock::now();
  job.step_ended = false;
  while (!job.call_stack.empty() && !job.step_ended) {
    const auto task = job.call_stack.back();
    task.resume();
    if (task.done()) job.call_stack.pop_back();
  }
  job.earlier_steps += Clock::now() - job.step_start;
  if (!job.call_stack.empty()) return true;
  task_.await_resume();
  return false;
}

const std::vector<std::string>& Job::wanted() const { return state_->wanted; }
void Job::supply(Bytes content) { state_->supplied.push_back(std::move(content)); }
std::vector<OutputChunk> Job::take_output() { return std::exchange(state_->output, {}); }
const Progress& Job::progress() const { return state_->progress; }

Task<> end_step() {
  (co_await CurrentJob{}).step_ended = true;
  co_await std::suspend_always{};
}

Task<std::vector<Bytes>> read_files(std::vector<std::string> paths) {
  JobState& job = co_await CurrentJob{};
  job.wanted = std::move(paths);
  co_await end_step();
  job.wanted.clear();
  co_return std::exchange(job.supplied, {});
}

Task<Bytes> read_file(std::string path) {
  auto files = co_await read_files({std::move(path)});
  co_return std::move(files.front());
}

Task<> append_to_file(std::string path, Bytes bytes) {
  (co_await CurrentJob{}).output.push_back({.path = std::move(path), .bytes = std::move(bytes)});
  co_await end_step();
}

Task<> report_progress(std::string stage, std::size_t done, std::size_t total) {
  const double fraction = total == 0 ? 1.0 : static_cast<double>(done) / static_cast<double>(total);
  (co_await CurrentJob{}).progress = {.stage = std::move(stage), .fraction = fraction};
  co_await end_step();
}

Task<double> compute_ms() {
  const JobState& job = co_await CurrentJob{};
  co_return std::chrono::duration<double, std::milli>(job.earlier_steps + (Clock::now() - job.step_start)).count();
}

Task<> rewind_compute_ms(double earlier) {
  JobState& job = co_await CurrentJob{};
  job.earlier_steps = std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double, std::milli>(earlier));
  job.step_start = Clock::now();
}

}  // namespace stillmap

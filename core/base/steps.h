#pragma once

#include <functional>

#include "core/base/index_range.h"
#include "core/base/job.h"
#include "core/base/thread_pool.h"

namespace stillmap {

/// ThreadPool::for_each, ending the step whenever each thread has had `per_thread` indices.
inline Task<> for_each_in_steps(ThreadPool& pool, std::size_t count, std::size_t per_thread,
                                std::function<void(std::size_t, std::size_t)> body) {
  for (const IndexRange step : split_range(count, std::max<std::size_t>(per_thread, 1) * pool.size())) {
    pool.for_each(step.size(), [&](std::size_t i, std::size_t thread) { body(step.begin + i, thread); });
    co_await end_step();
  }
}

}  // namespace stillmap

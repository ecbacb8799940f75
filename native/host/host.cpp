#include "native/host/host.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

#include "core/formats/messages.h"
#include "core/session/opening/side_files.h"
#include "core/session/poses/posed_scene.h"
#include "native/codecs/containers.h"
#include "native/host/input_files.h"
#include "native/host/interrupt.h"
#include "native/host/terminal.h"

namespace stillmap::cli {
namespace {

Bytes read_unpacked(const std::string& path, ThreadPool& pool) {
  Bytes file = read_whole_file(path, &pool);
  return blaming(path, [&] { return unpack(std::move(file), pool); });
}

/// The threads share a lone file's chunks, and otherwise take a file each.
std::vector<Bytes> read_unpacked(const std::vector<std::string>& paths, ThreadPool& pool) {
  std::vector<Bytes> files(paths.size());
  if (files.size() == 1) {
    files[0] = read_unpacked(paths[0], pool);
  } else {
    pool.for_each(files.size(), [&](std::size_t i) {
      ThreadPool alone(1);
      files[i] = read_unpacked(paths[i], alone);
    });
  }
  return files;
}

}  // namespace

Host::Host(const HostOptions& options, std::filesystem::path output_root)
    : pool(options.threads == 0 ? core_count() : options.threads),
      outputs(std::move(output_root)),
      quiet_(options.quiet) {}

void Host::run(Task<> task) {
  ProgressBar bar(quiet_);
  Job job(std::move(task));
  for (bool more = true; more;) {
    stop_if_interrupted();
    more = job.step();
    bar.show(job.progress());
    for (const OutputChunk& chunk : job.take_output()) outputs.append(chunk.path, chunk.bytes);
    for (Bytes& file : read_unpacked(job.wanted(), pool)) job.supply(std::move(file));
  }
}

std::unique_ptr<Scene> Host::open(const std::vector<std::string>& inputs, OpenOptions options) {
  auto files = list_files(inputs, options);
  // The system keeps the files cached, so only enough is held for neighbouring scans to share.
  options.plain_cache_bytes = std::size_t{24} << 20U;
  options.cache_bytes = std::min(options.cache_bytes, memory_limit_bytes() / 4);
  return run(open_posed_scene(std::move(files), options, pool));
}

Json Host::describe(const std::vector<std::string>& inputs, OpenOptions options) {
  auto files = list_files(inputs, options);
  const Json side_files = run(describe_side_files(std::move(files), options));
  return side_files.is_null() ? open(inputs, options)->describe() : side_files;
}

std::size_t memory_limit_bytes() {
  auto bytes = static_cast<rlim_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<rlim_t>(sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0) bytes = std::min(bytes, limit.rlim_cur);
  }
  return bytes;
}

double peak_memory_mb() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  return static_cast<double>(usage.ru_maxrss) / (1 << 20);
#else
  return static_cast<double>(usage.ru_maxrss) / (1 << 10);
#endif
}

}  // namespace stillmap::cli

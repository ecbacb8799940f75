#include "core/session/file_sequence.h"

#include <algorithm>

#include "core/base/job.h"
#include "core/formats/paths.h"
#include "core/session/point_limit.h"

namespace stillmap {
namespace {

constexpr std::uint64_t kBytesPerStep = 8U << 20U;

std::size_t cache_for(bool is_plain, const OpenOptions& options) {
  return std::min(options.cache_bytes, is_plain ? options.plain_cache_bytes.value_or(SIZE_MAX) : SIZE_MAX);
}

bool are_plain(std::span<const LoadedCloud> clouds) {
  return std::ranges::all_of(clouds, [](const auto& cloud) { return cloud.is_plain || !cloud.scan.info.is_read; });
}

}  // namespace

LoadedCloud unread_cloud(CloudSource source) {
  LoadedCloud cloud{.source = std::move(source)};
  cloud.scan.info = {.name = std::string(name_of(cloud.source.path)), .is_read = false};
  return cloud;
}

Task<> load_clouds(std::span<LoadedCloud> clouds, std::vector<std::size_t> indices, const FileSizes& sizes,
                   const OpenOptions& options, std::string stage, ThreadPool& pool) {
  std::erase_if(indices, [&](std::size_t index) { return clouds[index].scan.info.is_read; });
  const auto size_of = [&](std::size_t index) {
    const auto found = sizes.find(clouds[index].source.path);
    return found == sizes.end() ? kBytesPerStep : found->second;
  };
  PointLimit limit{.limit = options.max_points, .every = options.every};
  for (const std::size_t index : indices) limit.expect(size_of(index));
  std::size_t kept_bytes = 0;
  for (const LoadedCloud& cloud : clouds) kept_bytes += cloud.scan.points.bytes();

  for (std::size_t next = 0; next < indices.size();) {
    co_await report_progress(stage, next, indices.size());
    const std::size_t first = next;
    std::vector<std::string> paths;
    for (std::uint64_t bytes = 0; next < indices.size() && (bytes < kBytesPerStep || paths.size() % pool.size() != 0);
         ++next) {
      bytes += size_of(indices[next]);
      paths.push_back(clouds[indices[next]].source.path);
    }
    std::vector<Bytes> files = co_await read_files(std::move(paths));
    const auto batch = std::span(indices).subspan(first, files.size());
    pool.for_each(batch.size(), [&](std::size_t i) {
      LoadedCloud& cloud = clouds[batch[i]];
      const bool was_unpacked = files[i].size() != size_of(batch[i]);  // by the host
      cloud = load_cloud(cloud.source, std::move(files[i]), batch.size() == 1 ? &pool : nullptr);
      cloud.is_plain = cloud.is_plain && !was_unpacked;
    });
    for (const std::size_t index : batch) {
      Points& points = clouds[index].scan.points;
      limit.add(size_of(index), points.size());
      if (kept_bytes + points.bytes() > cache_for(clouds[index].is_plain, options)) points = Points();
      kept_bytes += points.bytes();
    }
    limit.check();
  }
}

FileSequence::FileSequence(std::vector<LoadedCloud> clouds, const OpenOptions& options, ThreadPool& pool)
    : sequence(
          [this, &pool](const std::vector<std::size_t>& indices) {
            std::vector<const CloudSource*> wanted(indices.size());
            std::ranges::transform(indices, wanted.begin(), [&](std::size_t index) { return &sources[index]; });
            return reread_points(std::move(wanted), pool);
          },
          cache_for(are_plain(clouds), options)) {
  for (LoadedCloud& cloud : clouds) {
    stored_bounds.extend(cloud.stored_bounds);
    finite_points += cloud.scan.info.finite_count;
    sources.push_back(std::move(cloud.source));
    sequence.append(std::move(cloud.scan));
  }
}

std::vector<std::string> FileSequence::field_names() const {
  std::vector<std::string> names;
  for (const CloudSource& source : sources) {
    for (const Field& field : source.schema.fields) {
      if (!std::ranges::contains(names, field.name)) names.push_back(field.name);
    }
  }
  return names;
}

}  // namespace stillmap

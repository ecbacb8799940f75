#include "core/session/cloud_loader.h"

#include <algorithm>

#include "core/base/job.h"
#include "core/formats/clouds/crs.h"
#include "core/formats/messages.h"
#include "core/formats/paths.h"
#include "core/session/point_extraction.h"

namespace stillmap {
namespace {

constexpr std::size_t kSamplePoints = 256;

/// A cloud centred farther out than this is shifted, which leaves float32 room for the cloud's own extent.
constexpr double kFarCentre = kFloat32Reach / 4;

template <class Measure>
double median(std::vector<Vector3>& points, const Measure& measure) {
  const auto middle = points.begin() + std::ssize(points) / 2;
  std::ranges::nth_element(points, middle, {}, measure);
  return measure(*middle);
}

/// Medians, so that stray points and the zeros that stand for missing returns do not matter.
void locate(const Records& records, LoadedCloud& cloud) {
  std::vector<Vector3> sample;
  const std::size_t step = (records.count / kSamplePoints) | 1U;  // odd, so as to meet every beam
  for (std::size_t i = 0; i < records.count; i += step) {
    const Vector3 point = records.point(i);
    if (has_position(point) && !point.isZero(0)) sample.push_back(point);
  }
  if (sample.empty()) return;
  for (int axis = 0; axis < 3; ++axis)
    cloud.centre[axis] = median(sample, [axis](const Vector3& p) { return p[axis]; });
  cloud.spread = median(sample, [&](const Vector3& p) { return (p - cloud.centre).norm(); });
}

void warn_of_units(const CloudFacts& facts, std::vector<std::string>& warnings) {
  if (is_in_degrees(facts.crs, facts.bounds)) {
    warnings.push_back(std::format("{} x and y in degrees, but lengths are taken as metres; project it to UTM first.",
                                   facts.crs.empty() ? "seems to have" : "has"));
  } else if (is_in_feet(facts.crs)) {
    warnings.emplace_back("has a CRS that measures in feet, but lengths are taken as metres.");
  }
}

Records read_records(const CloudSource& source, Bytes file, ThreadPool* pool) {
  return blaming(source.path, [&] { return source.format->read(std::move(file), pool); });
}

}  // namespace

LoadedCloud load_cloud(CloudSource source, Bytes file, ThreadPool* pool) {
  const std::uint8_t* const stored = file.data();
  const Records records = read_records(source, std::move(file), pool);
  if (records.count > std::numeric_limits<std::int32_t>::max())
    throw InputError(std::format("{}: a cloud may have at most 2,147,483,647 points.", source.path));
  LoadedCloud cloud{.source = std::move(source), .viewpoint = records.viewpoint, .warnings = records.warnings};
  cloud.is_plain = records.count == 0 || records.bytes.data() == stored;
  locate(records, cloud);
  Vector3& shift = cloud.source.shift;
  if (cloud.centre.cwiseAbs().maxCoeff() > kFarCentre) shift = cloud.centre.array().round();
  cloud.source.schema = records.schema;
  cloud.scan.info.name = name_of(cloud.source.path);
  const std::optional<Extent> measured = extract_points(records, shift, pool, cloud.scan.points);
  measure_points(cloud.scan);
  const Extent extent = measured ? *measured : extent_of_floats(records, cloud.scan);
  cloud.stored_bounds = extent.finite;
  cloud.source.facts = {.points = records.count,
                        .without_position = extent.without_position,
                        .bounds = extent.positioned,
                        .viewpoint = records.viewpoint,
                        .crs = records.crs,
                        .las = records.las};
  if (records.count > 0) warn_of_units(cloud.source.facts, cloud.warnings);
  return cloud;
}

Records reread_records(const CloudSource& source, Bytes file, ThreadPool* pool) {
  Records records = read_records(source, std::move(file), pool);
  const bool was_read = !source.schema.fields.empty();
  if (was_read && (records.count != source.facts.points || records.schema != source.schema))
    throw InputError(std::format("{} has changed since it was opened.", source.path));
  return records;
}

Task<std::vector<Points>> reread_points(std::vector<const CloudSource*> sources, ThreadPool& pool) {
  std::vector<Points> points(sources.size());
  for (const IndexRange batch : split_range(sources.size(), 2 * pool.size())) {
    std::vector<std::string> paths;
    for (std::size_t i = batch.begin; i < batch.end; ++i) paths.push_back(sources[i]->path);
    std::vector<Bytes> files = co_await read_files(std::move(paths));
    pool.for_each(batch.size(), [&](std::size_t i) {
      const CloudSource& source = *sources[batch.begin + i];
      ThreadPool* idle = batch.size() == 1 ? &pool : nullptr;
      extract_points(reread_records(source, std::move(files[i]), idle), source.shift, idle, points[batch.begin + i]);
    });
  }
  co_return points;
}

}  // namespace stillmap

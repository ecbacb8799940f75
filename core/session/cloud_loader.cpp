#include "core/session/cloud_loader.h"

#include <algorithm>

#include "core/base/job.h"
#include "core/formats/paths.h"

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
    if (point.allFinite() && !point.isZero(0)) sample.push_back(point);
  }
  if (sample.empty()) return;
  for (int axis = 0; axis < 3; ++axis)
    cloud.centre[axis] = median(sample, [axis](const Vector3& p) { return p[axis]; });
  cloud.spread = median(sample, [&](const Vector3& p) { return (p - cloud.centre).norm(); });
}

bool needs_no_arithmetic(const Schema& schema, const Vector3& shift) {
  return shift.isZero(0) && std::ranges::all_of(schema.axes, [&](auto i) { return schema.fields[i].type == kFloat32; });
}

Points points_of(const Records& records, const Vector3& shift) {
  const std::size_t count = records.count;
  const std::size_t stride = records.schema.stride;
  Points points(count);
  if (count == 0) return points;
  const std::array to{points.x(), points.y(), points.z()};
  const auto column = [&](int axis) { return records.row(0) + records.schema.axis(axis).offset; };
  if (needs_no_arithmetic(records.schema, shift)) {
    const std::array from{column(0), column(1), column(2)};
    for (std::size_t i = 0; i < count; ++i) {
      for (int axis = 0; axis < 3; ++axis) to[axis][i] = load<float>(from[axis] + i * stride);
    }
    return points;
  }
  for (int axis = 0; axis < 3; ++axis) {
    records.schema.axis(axis).type.visit([&, from = column(axis), offset = shift[axis]]<class T>(T) {
      for (std::size_t i = 0; i < count; ++i)
        to[axis][i] = static_cast<float>(static_cast<double>(load<T>(from + i * stride)) - offset);
    });
  }
  return points;
}

Bounds exact_bounds(const Records& records) {
  Bounds bounds;
  for (std::size_t i = 0; i < records.count; ++i) {
    if (const Vector3 point = records.point(i); point.allFinite()) bounds.extend(point);
  }
  return bounds;
}

Records read_records(const CloudSource& source, Bytes file) {
  return blaming(source.path, [&] { return source.format->read(std::move(file)); });
}

}  // namespace

LoadedCloud load_cloud(CloudSource source, Bytes file) {
  const Records records = read_records(source, std::move(file));
  if (records.count > std::numeric_limits<std::int32_t>::max())
    throw InputError(std::format("{}: a cloud may have at most 2,147,483,647 points.", source.path));
  LoadedCloud cloud{.source = std::move(source), .viewpoint = records.viewpoint, .warnings = records.warnings};
  locate(records, cloud);
  Vector3& shift = cloud.source.shift;
  if (cloud.centre.cwiseAbs().maxCoeff() > kFarCentre) shift = cloud.centre.array().round();
  cloud.source.schema = records.schema;
  cloud.scan = {.info = {.name = std::string(name_of(cloud.source.path))}, .points = points_of(records, shift)};
  measure_points(cloud.scan);
  cloud.stored_bounds = needs_no_arithmetic(records.schema, shift) ? cloud.scan.info.bounds : exact_bounds(records);
  return cloud;
}

Records reread_records(const CloudSource& source, std::size_t count, Bytes file) {
  Records records = read_records(source, std::move(file));
  if (records.count != count || records.schema != source.schema)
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
      points[batch.begin + i] = points_of(read_records(source, std::move(files[i])), source.shift);
    });
  }
  co_return points;
}

}  // namespace stillmap

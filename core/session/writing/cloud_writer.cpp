#include "core/session/writing/cloud_writer.h"

#include <algorithm>
#include <numeric>

#include "core/base/job.h"
#include "core/formats/clouds/record_copier.h"
#include "core/formats/messages.h"
#include "core/session/cloud_loader.h"
#include "core/session/writing/voxel_thinner.h"

namespace stillmap {
namespace {

constexpr std::size_t kPointsPerRead = 400'000;
constexpr std::size_t kBytesPerPiece = 2U << 20U;

Buffer<std::uint32_t> rows_in(std::span<const std::uint64_t> bits, IndexRange words) {
  Buffer<std::uint32_t> rows(words.size() * 64);
  std::size_t count = 0;
  for (std::size_t word = words.begin; word < words.end; ++word) {
    for (std::uint64_t rest = bits[word]; rest != 0; rest &= rest - 1)
      rows[count++] = static_cast<std::uint32_t>(word * 64 + std::countr_zero(rest));
  }
  rows.resize(count);
  return rows;
}

std::uint64_t count_bits(std::span<const std::uint64_t> bits) {
  return std::transform_reduce(bits.begin(), bits.end(), std::uint64_t{0}, std::plus(),
                               [](std::uint64_t word) { return std::popcount(word); });
}

/// The scans from `first` on that are read together.
IndexRange next_batch(std::span<const CloudSource> sources, std::size_t first, std::size_t threads) {
  IndexRange batch{first, first};
  for (std::size_t points = 0; batch.end < sources.size() && (points < kPointsPerRead || batch.size() < threads);)
    points += sources[batch.end++].facts.points;
  return batch;
}

Task<> nothing_to_wait_for() { co_return; }

}  // namespace

CloudWriter::CloudWriter(CloudPlan plan, double voxel, ThreadPool& pool)
    : plan_(std::move(plan)), voxel_(voxel), pool_(pool), chosen_(plan_.sources.size()) {}

void CloudWriter::choose(std::size_t scan, std::span<const Label> labels, Label wanted) {
  Bits& bits = chosen_.at(scan);
  if (labels.size() != plan_.sources[scan].facts.points) throw UsageError("A scan needs a label for each point.");
  bits.resize((labels.size() + 63) / 64);
  for (std::size_t word = 0; word < bits.size(); ++word) {
    const auto part = labels.subspan(word * 64, std::min<std::size_t>(64, labels.size() - word * 64));
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < part.size(); ++i) value |= static_cast<std::uint64_t>(part[i] == wanted) << i;
    bits[word] = value;
  }
}

Task<std::uint64_t> CloudWriter::write(std::string stage) {
  const CloudWriting& writing = plan_.format->writing;
  CloudOutline& outline = plan_.outline;
  if (voxel_ > 0 || writing.is_las) co_await sift(stage.empty() ? "" : "Choosing points");
  for (const Bits& bits : chosen_) outline.count += count_bits(bits);

  const Schema stored = blaming(plan_.path, [&] { return writing.storable(outline); });
  Bytes header = writing.header != nullptr ? to_bytes(writing.header(stored, outline)) : Bytes();
  co_await append_to_file(plan_.path, std::move(header));
  const auto encode = [&](Piece& piece) {
    if (writing.encode != nullptr) piece.records = {.bytes = writing.encode(std::move(piece.records), outline)};
  };
  co_await for_each_piece(stored, stage, encode,
                          [&](Piece& piece) { return append_to_file(plan_.path, std::move(piece.records.bytes)); });
  held_.clear();
  if (writing.footer != nullptr) co_await append_to_file(plan_.path, to_bytes(writing.footer(outline)));
  if (!stage.empty()) co_await report_progress(stage, 1, 1);
  co_return outline.count;
}

template <class Admits>
void CloudWriter::sift_piece(Piece& piece, const Admits& admits) {
  const Records& records = piece.records;
  std::vector<std::uint32_t> admitted;
  admitted.reserve(records.count);
  records.for_each_point({.end = records.count}, [&](std::size_t i, const Vector3& point) {
    if (admits(point)) {
      admitted.push_back(static_cast<std::uint32_t>(i));
    } else {
      chosen_[piece.scan][piece.rows[i] / 64] &= ~(std::uint64_t{1} << (piece.rows[i] % 64));
    }
  });
  if (admitted.size() < records.count)
    piece.records = copy_records(records, admitted, records.schema, Pose::Identity());
}

/// A first pass, which drops the points that will not be written, and surveys the rest for LAS.
Task<> CloudWriter::sift(std::string stage) {
  CloudOutline& outline = plan_.outline;
  const bool surveys = plan_.format->writing.is_las;
  Schema schema = outline.schema;
  if (!surveys) {
    // Voxels go by the coordinates as the file will hold them.
    const Schema stored = plan_.format->writing.storable(outline);
    schema = {};
    for (std::size_t axis = 0; axis < 3; ++axis) schema.add(stored.axis(axis).name, stored.axis(axis).type);
  }
  VoxelThinner thinner(voxel_);
  CloudSurvey survey = CloudSurvey::of({.schema = schema});
  const auto drop_strays = [&](Piece& piece) {
    if (voxel_ == 0) sift_piece(piece, [](const Vector3& point) { return has_position(point); });
  };
  co_await for_each_piece(schema, std::move(stage), drop_strays, [&](Piece& piece) {
    if (voxel_ > 0)
      sift_piece(piece, [&](const Vector3& point) { return has_position(point) && thinner.admit(point); });
    if (surveys) survey.add(piece.records);
    return nothing_to_wait_for();
  });
  if (!surveys) co_return;
  for (int axis = 0; axis < 3; ++axis) {
    outline.bounds.min()[axis] = survey.ranges[schema.axes[axis]].min;
    outline.bounds.max()[axis] = survey.ranges[schema.axes[axis]].max;
  }
  outline.survey = std::move(survey);
}

Task<> CloudWriter::for_each_piece(Schema schema, std::string stage, std::function<void(Piece&)> prepare,
                                   std::function<Task<>(Piece&)> take) {
  const std::size_t words_per_piece = kBytesPerPiece / (64 * schema.stride) + 1;
  for (IndexRange batch; batch.end < plan_.sources.size();) {
    batch = next_batch(plan_.sources, batch.end, pool_.size());
    if (!stage.empty()) co_await report_progress(stage, batch.begin, plan_.sources.size());
    co_await hold(batch);
    std::vector<Piece> pieces;
    for (std::size_t scan = batch.begin; scan < batch.end; ++scan) {
      if (count_bits(chosen_[scan]) == 0) continue;
      for (const IndexRange words : split_range(chosen_[scan].size(), words_per_piece)) pieces.push_back({scan, words});
    }
    for (const IndexRange round : split_range(pieces.size(), 2 * pool_.size())) {
      pool_.for_each(round.size(), [&](std::size_t i) {
        Piece& piece = pieces[round.begin + i];
        piece.rows = rows_in(chosen_[piece.scan], piece.words);
        const Pose placement = plan_.placement(plan_.sources[piece.scan]);
        piece.records = copy_records(held_[piece.scan - batch.begin], piece.rows, schema, placement);
        prepare(piece);
      });
      for (std::size_t i = round.begin; i < round.end; ++i) {
        co_await take(pieces[i]);
        pieces[i] = {};
      }
      co_await end_step();
    }
  }
}

/// Reads those of the scans that have chosen points, unless the pass before left them here.
Task<> CloudWriter::hold(IndexRange scans) {
  if (!held_.empty() && held_scans_.begin == scans.begin) co_return;
  held_scans_ = scans;
  held_.assign(scans.size(), {});
  std::vector<std::size_t> needed;
  std::vector<std::string> paths;
  for (std::size_t scan = scans.begin; scan < scans.end; ++scan) {
    if (count_bits(chosen_[scan]) == 0) continue;
    needed.push_back(scan);
    paths.push_back(plan_.sources[scan].path);
  }
  std::vector<Bytes> files = co_await read_files(std::move(paths));
  pool_.for_each(needed.size(), [&](std::size_t i) {
    held_[needed[i] - scans.begin] =
        reread_records(plan_.sources[needed[i]], std::move(files[i]), needed.size() == 1 ? &pool_ : nullptr);
  });
}

}  // namespace stillmap

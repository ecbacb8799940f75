#include "core/view/detail.h"

#include <ankerl/unordered_dense.h>

#include <array>
#include <bit>
#include <utility>

#include "core/base/job.h"
#include "core/view/kernels.h"

namespace stillmap {
namespace {

constexpr std::size_t kBatchPoints = 1'000'000;
constexpr std::size_t kShards = 16;

/// Caps memory at about 200 MB when points are so far apart that few share a block.
constexpr std::size_t kMaxShardBlocks = 2'000'000 / kShards;

std::size_t shard_of(std::uint32_t key) { return key >> 28U; }

/// About 4 log2(count): four times the points on a surface lie half as far apart, which is an octave of levels.
int count_levels(float count) { return std::bit_cast<std::int32_t>(count) >> 21U; }

std::uint32_t scramble(std::size_t point) {
  return static_cast<std::uint32_t>((static_cast<std::uint64_t>(point + 1) * 0x9E3779B97F4A7C15ULL) >> 48U);
}

/// Beyond the coarsest grid, points are thinned at random. `chance` is 16 random bits.
int coarsest_level(std::uint32_t chance) {
  return kVoxelLevel + 3 * kLevelsPerOctave + count_levels(65536.0F) - count_levels(static_cast<float>(chance + 1));
}

/// 8 x 8 x 8 voxels in Morton order, so that a byte is a voxel twice as wide and a word one four times as wide.
struct Block {
  std::array<std::uint64_t, 8> occupied{};
  std::uint32_t arrivals = 0;

  /// The level of a point that lands in `voxel`. Chance spreads each grid's points over its octave.
  int add(std::uint32_t voxel, std::uint32_t chance) {
    std::uint64_t& word = occupied[voxel / 64];
    const std::uint64_t before = word, bit = std::uint64_t{1} << (voxel % 64);
    word |= bit;
    if (++arrivals == 1) return coarsest_level(chance);
    // The fuller the block, the finer the detail that one more point in an occupied voxel adds.
    constexpr float kSurfaceVoxels = 64;
    const float rank = kSurfaceVoxels + static_cast<float>(arrivals) * static_cast<float>(chance) / 32768;
    const int finer = std::max(0, kVoxelLevel - 1 + count_levels(kSurfaceVoxels) - count_levels(rank));
    const int grid = static_cast<int>(before == 0) + static_cast<int>(((before >> (voxel & 56U)) & 0xFFU) == 0);
    const int coarser = kVoxelLevel + grid * kLevelsPerOctave + static_cast<int>((chance * chance) >> 29U);
    return std::max(finer, coarser * static_cast<int>((before & bit) == 0));  // a branch would be mispredicted
  }
};

/// Segmented, so that blocks stay where they are as it grows.
using Shard = ankerl::unordered_dense::segmented_map<std::uint32_t, Block>;

struct Located {
  Buffer<std::uint32_t> blocks, voxels;
};

Located locate(const Piece& piece, const Vector3& origin) {
  const Pose to_origin = Eigen::Translation3d(-origin) * piece.scan->info.pose;
  const std::size_t room = Points::padded(piece.points.size());
  Located located{.blocks = Buffer<std::uint32_t>(room), .voxels = Buffer<std::uint32_t>(room)};
  locate_voxels(piece, (to_origin.affine() / kDetailVoxel).cast<float>(), located.blocks.data(), located.voxels.data());
  return located;
}

/// Levels the piece's points that fall in `owned` shards, and gives the others 0. Each block so sees its points in
/// order, on one thread.
Bytes level_piece(const Piece& piece, const Located& located, std::span<Shard> shards, IndexRange owned) {
  constexpr std::size_t kStretch = 1024;
  Bytes levels(piece.points.size(), 0);
  std::vector<Block> unlisted;
  unlisted.reserve(kStretch);
  for (const IndexRange stretch : split_range(levels.size(), kStretch)) {
    // Runs of points in one block are too short to predict, so they are listed without branching.
    std::array<std::uint32_t, kStretch + 1> points, run_of, keys;
    std::uint32_t count = 0, runs = 0, last_key = ~located.blocks[stretch.begin];
    for (std::size_t i = stretch.begin; i < stretch.end; ++i) {
      const std::uint32_t key = keys[runs] = located.blocks[i];
      const auto is_owned = static_cast<std::uint32_t>(shard_of(key) - owned.begin < owned.size());
      runs += is_owned & static_cast<std::uint32_t>(key != std::exchange(last_key, key));
      points[count] = static_cast<std::uint32_t>(i);
      run_of[count] = runs - 1;
      count += is_owned;
    }

    std::array<Block*, kStretch> blocks;
    unlisted.clear();
    for (std::size_t run = 0; run < runs; ++run) {
      Shard& shard = shards[shard_of(keys[run])];
      const bool has_place = shard.size() < kMaxShardBlocks || shard.contains(keys[run]);
      blocks[run] = has_place ? &shard[keys[run]] : &unlisted.emplace_back();
    }
    const std::uint32_t* const voxels = located.voxels.data();
    std::uint8_t* const out = levels.data();
    for (std::size_t k = 0, first = piece.first; k < count; ++k)
      out[points[k]] =
          static_cast<std::uint8_t>(blocks[run_of[k]]->add(voxels[points[k]], scramble(first + points[k])));
  }
  return levels;
}

}  // namespace

Task<DetailLevels> rank_detail(Sequence& sequence, ThreadPool& pool) {
  DetailLevels levels(sequence.point_count() + Points::kBlock, 0);
  std::vector<Shard> shards(kShards);
  const auto owners = split_range(kShards, (kShards + pool.size() - 1) / pool.size());
  for (const IndexRange batch : sequence.batches(kBatchPoints)) {
    const Vector3 origin = sequence.infos().front().pose.translation();
    const std::vector<Piece> pieces = co_await fetch_pieces(sequence, batch);
    for (const IndexRange group : split_range(pieces.size(), 32)) {
      std::vector<Located> located(group.size());
      pool.for_each(group.size(), [&](std::size_t i) { located[i] = locate(pieces[group.begin + i], origin); });
      // Threads that wrote among each other's bytes would fight over cache lines, so each fills its own.
      std::vector<Bytes> shares(owners.size() * group.size());
      pool.for_each(owners.size(), [&](std::size_t owner) {
        for (std::size_t i = 0; i < group.size(); ++i)
          shares[(i * owners.size()) + owner] = level_piece(pieces[group.begin + i], located[i], shards, owners[owner]);
      });
      pool.for_each(group.size(), [&](std::size_t i) {
        std::uint8_t* const joined = levels.data() + pieces[group.begin + i].first;
        for (const Bytes& share : std::span(shares).subspan(i * owners.size(), owners.size()))
          std::ranges::transform(share, std::span(joined, share.size()), joined, std::bit_or());
      });
      co_await report_progress("Preparing the view", pieces[group.end - 1].first, sequence.point_count());
    }
  }
  co_return levels;
}

}  // namespace stillmap

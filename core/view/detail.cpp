#include "core/view/detail.h"

#include <ankerl/unordered_dense.h>

#include <array>
#include <bit>

#include "core/base/job.h"
#include "core/view/kernels.h"

namespace stillmap {
namespace {

constexpr std::size_t kBatchPoints = 1'000'000;
constexpr std::size_t kShards = 16;

/// Caps memory at about 200 MB when points are so far apart that few share a block.
constexpr std::size_t kMaxShardBlocks = 2'000'000 / kShards;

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
  float arrivals = 0;

  /// The level of a point that lands in `voxel`. Chance spreads each grid's points over its octave.
  int add(std::uint32_t voxel, std::uint32_t chance) {
    std::uint64_t& word = occupied[voxel / 64];
    const std::uint64_t before = word, bit = std::uint64_t{1} << (voxel % 64);
    word |= bit;
    if (++arrivals == 1) return coarsest_level(chance);
    if ((before & bit) != 0) {
      // The fuller the block, the finer the detail that one more point adds.
      constexpr float kSurfaceVoxels = 64;
      const float rank = kSurfaceVoxels + arrivals * static_cast<float>(chance) / 32768;
      return std::max(0, kVoxelLevel - 1 + count_levels(kSurfaceVoxels) - count_levels(rank));
    }
    const int grid = static_cast<int>(before == 0) + static_cast<int>(((before >> (voxel & 56U)) & 0xFFU) == 0);
    return kVoxelLevel + grid * kLevelsPerOctave + static_cast<int>((chance * chance) >> 29U);
  }
};

using Shard = ankerl::unordered_dense::map<std::uint32_t, Block>;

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

/// Levels the piece's points that fall in `owned` shards. Each block so sees its points in order, on one thread.
void add_piece(const Piece& piece, const Located& located, std::span<Shard> shards, IndexRange owned,
               std::uint8_t* levels) {
  for (std::size_t i = 0, end = 0, count = piece.points.size(); i < count; i = end) {
    const std::uint32_t key = located.blocks[i];
    while (end < count && located.blocks[end] == key) ++end;
    const std::size_t index = key >> 28U;
    if (index < owned.begin || index >= owned.end) continue;
    Shard& shard = shards[index];
    Block unlisted;
    Block& block = shard.size() < kMaxShardBlocks || shard.contains(key) ? shard[key] : unlisted;
    for (; i < end; ++i) {
      levels[piece.first + i] = static_cast<std::uint8_t>(block.add(located.voxels[i], scramble(piece.first + i)));
    }
  }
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
      pool.for_each(owners.size(), [&](std::size_t owner) {
        for (std::size_t i = 0; i < group.size(); ++i) {
          add_piece(pieces[group.begin + i], located[i], shards, owners[owner], levels.data());
        }
      });
      co_await report_progress("Preparing the view", pieces[group.end - 1].first, sequence.point_count());
    }
  }
  co_return levels;
}

}  // namespace stillmap

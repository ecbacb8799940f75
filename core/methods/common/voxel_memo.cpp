#include "core/methods/common/voxel_memo.h"

#include "core/base/job.h"

namespace stillmap {
namespace {

constexpr int kTileEdge = 1024;  // voxels

}  // namespace

VoxelMemo::VoxelMemo(double voxel_size, std::vector<std::string> channels, const ReturnLimits& limits, ThreadPool& pool,
                     std::size_t budget_bytes)
    : size_(voxel_size), channels_(std::move(channels)), limits_(limits), pool_(pool), budget_bytes_(budget_bytes) {
  for (const std::string& name : channels_) counts_.channels.try_emplace(name);  // before threads grow them
}

Task<std::vector<Evidence>> VoxelMemo::recall(std::vector<ScanPtr> scans, Judge judge) {
  // In rounds of 2 M points at most, as one scan may be a whole map.
  constexpr std::size_t kBlocksPerChunk = 256, kChunksPerRound = 32;
  std::vector<Evidence> evidence = counts_.room_for(scans);
  const std::vector<Chunk> all = split_into_chunks(scans, kBlocksPerChunk);
  for (const IndexRange round : split_range(all.size(), kChunksPerRound)) {
    if (counts_.bytes_with(channels_.size()) > budget_bytes_) {
      counts_.voxels.clear();
      for (auto& [name, counts] : counts_.channels) counts.clear();
    }
    const auto chunks = std::span(all).subspan(round.begin, round.size());
    co_await judge_tiles(add_voxels(scans, chunks), judge);
    pool_.for_each(chunks.size(), [&](std::size_t c) {
      counts_.read(*scans[chunks[c].scan], chunks[c].blocks, limits_, evidence[chunks[c].scan]);
    });
    co_await end_step();
  }
  co_return evidence;
}

Task<> VoxelMemo::judge_tiles(std::vector<Tile> tiles, Judge judge) {
  std::vector<ScanPtr> centres(tiles.size());
  pool_.for_each(tiles.size(), [&](std::size_t t) {
    centres[t] = std::make_shared<Scan>(voxel_centres(tiles[t].bricks, Vector3::Constant(size_), tiles[t].corner));
  });
  const std::vector<Evidence> judged = co_await judge(std::move(centres));
  pool_.for_each(channels_.size(), [&](std::size_t c) {
    Count* const to = counts_.channel(channels_[c]);
    for (std::size_t t = 0; t < tiles.size(); ++t) {
      const Count* from = judged[t][channels_[c]];
      for (std::size_t b = 0; b < tiles[t].bricks.size(); ++b) {
        Count* const of_brick = to + (std::size_t{tiles[t].numbers[b]} * Brick::kVoxels);
        for_each_bit(tiles[t].bricks[b].occupied, [&](std::uint32_t bit) { of_brick[bit] = *from++; });
      }
    }
  });
}

std::vector<VoxelMemo::Tile> VoxelMemo::add_voxels(const std::vector<ScanPtr>& scans, std::span<const Chunk> chunks) {
  const auto not_in = [&](std::uint32_t number, const Brick& brick) {
    return number == VoxelSet::kAbsent ? brick.occupied : brick.occupied & ~counts_.voxels.bricks()[number].occupied;
  };
  std::vector<std::vector<Brick>> unmet(chunks.size());
  pool_.for_each(chunks.size(), [&](std::size_t c, std::size_t thread) {
    own_[thread].clear();
    own_[thread].insert(*scans[chunks[c].scan], chunks[c].blocks, limits_);
    std::ranges::copy_if(own_[thread].bricks(), std::back_inserter(unmet[c]), [&](const Brick& brick) {
      return not_in(counts_.voxels.find_brick(brick.corner), brick) != 0;
    });
  });

  std::vector<Tile> tiles;
  ankerl::unordered_dense::map<std::uint64_t, std::size_t> tile_numbers;
  for (const auto& of_chunk : unmet) {
    for (const Brick& brick : of_chunk) {
      const std::uint32_t number = counts_.voxels.insert({.corner = brick.corner});
      const Brick fresh{.corner = brick.corner, .occupied = not_in(number, brick)};
      if (fresh.occupied == 0) continue;
      counts_.voxels.insert(fresh);
      const Voxel corner = brick.corner.unaryExpr([](int index) { return index & -kTileEdge; });
      const auto [entry, is_new] = tile_numbers.try_emplace(Brick::key_of(corner), tiles.size());
      if (is_new) tiles.push_back({.corner = corner});
      tiles[entry->second].bricks.push_back(fresh);
      tiles[entry->second].numbers.push_back(number);
    }
  }
  return tiles;
}

}  // namespace stillmap

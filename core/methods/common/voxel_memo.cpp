#include "core/methods/common/voxel_memo.h"

namespace stillmap {
namespace {

constexpr std::size_t kMemoBytes = std::size_t{128} << 20U;
constexpr int kTileEdge = 1024;  // voxels

}  // namespace

Task<std::vector<Evidence>> VoxelMemo::recall(std::vector<ScanPtr> scans, Judge judge) {
  if (counts_.bytes_with(channels_.size()) > kMemoBytes) {
    counts_.voxels.clear();
    for (auto& [name, counts] : counts_.channels) counts.clear();
  }
  const std::vector<Tile> tiles = add_voxels(scans);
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
  co_return counts_.read(scans, limits_, pool_);
}

std::vector<VoxelMemo::Tile> VoxelMemo::add_voxels(const std::vector<ScanPtr>& scans) {
  for (const std::string& name : channels_) counts_.channels.try_emplace(name);  // before threads grow them
  const auto not_in = [&](std::uint32_t number, const Brick& brick) {
    return number == VoxelSet::kAbsent ? brick.occupied : brick.occupied & ~counts_.voxels.bricks()[number].occupied;
  };
  std::vector<std::vector<Brick>> unmet(scans.size());
  pool_.for_each(scans.size(), [&](std::size_t s, std::size_t thread) {
    own_[thread].clear();
    own_[thread].insert(*scans[s], limits_);
    std::ranges::copy_if(own_[thread].bricks(), std::back_inserter(unmet[s]), [&](const Brick& brick) {
      return not_in(counts_.voxels.find_brick(brick.corner), brick) != 0;
    });
  });

  std::vector<Tile> tiles;
  ankerl::unordered_dense::map<std::uint64_t, std::size_t> tile_numbers;
  for (const auto& of_scan : unmet) {
    for (const Brick& brick : of_scan) {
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

#include "core/methods/common/voxel_counts.h"

#include "core/methods/common/each_scan.h"
#include "core/methods/common/memory_forecast.h"

namespace stillmap {

Task<> VoxelCounts::survey(Inputs inputs, ReturnLimits limits, std::string parameter, std::size_t channel_count,
                           Extras extras) {
  const Vector3 size = voxels.voxel_size();
  std::vector own(inputs.pool.size(), VoxelSet(size.x(), size.z()));
  MemoryForecast forecast(std::format("{} {} m", parameter, size.x()), inputs.map.size(), inputs.memory_bytes);
  std::vector<std::uint32_t> numbers;
  co_await for_each_scan(
      inputs.map, inputs.pool, "Indexing the map",
      [&](const ScanPtr& scan, std::size_t, std::size_t seat) {
        own[seat].clear();
        own[seat].insert(*scan, limits);
        if (extras.look) extras.look(*scan, own[seat].bricks(), seat);
      },
      [&](std::size_t seat) {
        const std::vector<Brick>& bricks = own[seat].bricks();
        numbers.resize(bricks.size());
        std::ranges::transform(bricks, numbers.begin(), [&](const Brick& brick) { return voxels.insert(brick); });
        forecast.add_scan(bytes_with(channel_count));
        if (extras.count) extras.count(bricks, numbers, seat);
      });
}

Sequence VoxelCounts::centres(ThreadPool& pool) const {
  const std::span bricks = voxels.bricks();
  const auto pieces = split_range(bricks.size(), kBricksPerScan);
  std::vector<Scan> scans(pieces.size());
  pool.for_each(pieces.size(), [&](std::size_t p) {
    scans[p] = voxel_centres(bricks.subspan(pieces[p].begin, pieces[p].size()), voxels.voxel_size());
  });
  return Sequence(std::move(scans));
}

std::vector<Evidence> VoxelCounts::read(const std::vector<ScanPtr>& scans, const ReturnLimits& limits,
                                        ThreadPool& pool) const {
  std::vector<Evidence> evidence = room_for(scans);
  const auto chunks = split_into_chunks(scans, 64);
  pool.for_each(chunks.size(), [&](std::size_t c) {
    const auto [i, blocks] = chunks[c];
    read(*scans[i], blocks, limits, evidence[i]);
  });
  return evidence;
}

std::vector<Evidence> VoxelCounts::room_for(const std::vector<ScanPtr>& scans) const {
  std::vector<Evidence> evidence(scans.size());
  for (std::size_t i = 0; i < scans.size(); ++i) {
    for (const auto& [name, counts] : channels) evidence[i].add(name, scans[i]->points.size());
  }
  return evidence;
}

void VoxelCounts::read(const Scan& scan, IndexRange blocks, const ReturnLimits& limits, Evidence& evidence) const {
  Lanes<std::uint32_t> slots;
  for (std::size_t block = blocks.begin; block < blocks.end; ++block) {
    voxels.find_slots(scan, block, limits, slots);
    for (const auto& [name, counts] : channels) {
      std::ranges::transform(slots, evidence[name] + (block * kBlock), [by_slot = counts.data()](std::uint32_t slot) {
        return slot == VoxelSet::kAbsent ? Count{0} : by_slot[slot];
      });
    }
  }
}

}  // namespace stillmap

#include "core/methods/common/voxel_counts.h"

#include "core/methods/common/chunks.h"

namespace stillmap {

std::vector<Evidence> VoxelCounts::read(const std::vector<ScanPtr>& scans, const ReturnLimits& limits,
                                        ThreadPool& pool) const {
  std::vector<Evidence> evidence(scans.size());
  for (std::size_t i = 0; i < scans.size(); ++i) {
    for (const auto& [name, counts] : channels) evidence[i].add(name, scans[i]->points.size());
  }
  const auto chunks = split_into_chunks(scans, 64);
  pool.for_each(chunks.size(), [&](std::size_t c) {
    const auto [i, blocks] = chunks[c];
    Lanes<std::uint32_t> slots;
    for (std::size_t block = blocks.begin; block < blocks.end; ++block) {
      voxels.find_slots(*scans[i], block, limits, slots);
      for (const auto& [name, counts] : channels) {
        std::ranges::transform(slots, evidence[i][name] + (block * kBlock),
                               [by_slot = counts.data()](std::uint32_t slot) {
                                 return slot == VoxelSet::kAbsent ? Count{0} : by_slot[slot];
                               });
      }
    }
  });
  return evidence;
}

}  // namespace stillmap

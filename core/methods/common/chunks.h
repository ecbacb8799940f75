#pragma once

#include "core/base/index_range.h"
#include "core/cloud/scan.h"

namespace stillmap {

/// A thread's share of work: some blocks of one of a list of scans.
struct Chunk {
  std::size_t scan = 0;  // position in the list
  IndexRange blocks;
};

inline std::vector<Chunk> split_into_chunks(const std::vector<ScanPtr>& scans, std::size_t blocks_per_chunk) {
  std::vector<Chunk> chunks;
  for (std::size_t scan = 0; scan < scans.size(); ++scan) {
    for (const IndexRange blocks : split_range(scans[scan]->points.block_count(), blocks_per_chunk)) {
      chunks.push_back({.scan = scan, .blocks = blocks});
    }
  }
  return chunks;
}

}  // namespace stillmap

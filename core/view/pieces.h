#pragma once

#include <vector>

#include "core/cloud/sequence.h"

namespace stillmap {

/// A run of one scan's points, short enough to share between threads. It starts on a block of Points.
struct Piece {
  ScanPtr scan;
  IndexRange points;  // within the scan
  std::size_t first;  // the first point's index in the whole sequence
};

/// Cuts the scans in `range` into pieces, in order.
inline Task<std::vector<Piece>> fetch_pieces(Sequence& sequence, IndexRange range) {
  constexpr std::size_t kPiecePoints = 128 * Points::kBlock;
  std::vector<Piece> pieces;
  std::size_t first = sequence.first_point(range.begin);
  for (const ScanPtr& scan : co_await sequence.fetch(range)) {
    for (const IndexRange points : split_range(scan->points.size(), kPiecePoints)) {
      pieces.push_back({.scan = scan, .points = points, .first = first + points.begin});
    }
    first += scan->points.size();
  }
  co_return pieces;
}

}  // namespace stillmap

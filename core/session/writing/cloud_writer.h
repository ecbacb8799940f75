#pragma once

#include <functional>

#include "core/session/writing/cloud_plan.h"

namespace stillmap {

/// Carries out a plan: reads the scans' records again, a few scans at a time, and writes the chosen ones.
class CloudWriter {
 public:
  /// With a `voxel` size above 0, only the first chosen point in each voxel is written.
  CloudWriter(CloudPlan plan, double voxel, ThreadPool& pool);

  /// `scan` counts among the plan's sources.
  void choose(std::size_t scan, std::span<const Label> labels, Label wanted);

  /// Gives the number of points written. `stage` names the work in reports of progress. If it is empty, there are none.
  Task<std::uint64_t> write(std::string stage);

 private:
  using Bits = std::vector<std::uint64_t>;

  /// Some chosen points of one scan.
  struct Piece {
    std::size_t scan = 0;
    IndexRange words;  // of the scan's bits
    Buffer<std::uint32_t> rows;
    Records records;
  };

  /// `prepare` runs in parallel, and then `take` in the points' order.
  Task<> for_each_piece(Schema schema, std::string stage, std::function<void(Piece&)> prepare,
                        std::function<Task<>(Piece&)> take);
  Task<> hold(IndexRange scans);
  Task<> sift(std::string stage);
  template <class Admits>
  void sift_piece(Piece& piece, const Admits& admits);

  CloudPlan plan_;
  double voxel_;
  ThreadPool& pool_;
  std::vector<Bits> chosen_;  // a bit a point, since the header needs the count first
  IndexRange held_scans_;
  std::vector<Records> held_;
};

}  // namespace stillmap

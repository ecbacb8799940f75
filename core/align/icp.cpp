#include "core/align/icp.h"

#include "core/align/track/contacts.h"

#include <Eigen/Cholesky>
#include <numbers>

#include "core/base/index_range.h"

namespace stillmap {
namespace {

/// The normal equations for a small shift, and a small turn about a pivot.
struct Equations {
  Eigen::Matrix<double, 6, 6> normal = Eigen::Matrix<double, 6, 6>::Zero();
  Vector6 gradient = Vector6::Zero();
  double squared_error = 0;
  std::size_t pairs = 0;

  void add(const Vector3& lever, Vector3 error, const Vector3* along, double typical_error) {
    Eigen::Matrix<double, 3, 6> jacobian;
    jacobian << 1, 0, 0, 0, lever.z(), -lever.y(),  //
        0, 1, 0, -lever.z(), 0, lever.x(),          //
        0, 0, 1, lever.y(), -lever.x(), 0;
    if (along != nullptr) {
      const double weight = 1 / (1 + std::pow(along->dot(error) / typical_error, 2));
      const Eigen::Matrix3d projection = weight * *along * along->transpose();
      jacobian = projection.lazyProduct(jacobian).eval();
      error = projection * error;
    }
    normal += jacobian.transpose().lazyProduct(jacobian);
    gradient += jacobian.transpose().lazyProduct(error);
    squared_error += error.squaredNorm();
    ++pairs;
  }

  void add(const Equations& other) {
    normal += other.normal;
    gradient += other.gradient;
    squared_error += other.squared_error;
    pairs += other.pairs;
  }
};

}  // namespace

double Alignment::turn_degrees() const {
  return std::acos(std::clamp((motion.linear().trace() - 1) / 2, -1.0, 1.0)) * kDegreesPerRadian;
}

Alignment align(std::span<const Vector3> source, const Neighbours& target, const IcpOptions& options, ThreadPool& pool,
                const Pose& start) {
  constexpr std::size_t kMinPairs = 10;
  Alignment result{.motion = start};
  const auto pieces = split_range(source.size(), 256);
  for (int iteration = 0; iteration < options.max_iterations && !source.empty(); ++iteration) {
    const Vector3 pivot = apply(result.motion, source.front());
    std::vector<Equations> parts(pieces.size());
    pool.for_each(pieces.size(), [&](std::size_t p) {
      for (std::size_t i = pieces[p].begin; i < pieces[p].end; ++i) {
        const Vector3 moved = apply(result.motion, source[i]);
        const Vector3* const along = options.normals.empty() ? nullptr : &options.normals[i];
        if (const auto match = target.nearest(moved, options.max_distance))
          parts[p].add(moved - pivot, *match - moved, along, options.typical_error);
      }
    });
    Equations all;
    for (const Equations& part : parts) all.add(part);
    result.matched = static_cast<double>(all.pairs) / static_cast<double>(source.size());
    if (all.pairs < kMinPairs) break;
    result.residual = std::sqrt(all.squared_error / static_cast<double>(all.pairs));

    if (!options.normals.empty()) all.normal.diagonal().array() += 5;  // holds still along a plain road or tunnel
    const Vector6 step = all.normal.ldlt().solve(all.gradient);
    const Eigen::Quaterniond turn = Eigen::Quaterniond(1, step[3] / 2, step[4] / 2, step[5] / 2).normalized();
    result.motion = Eigen::Translation3d(pivot + step.head<3>()) * turn * Eigen::Translation3d(-pivot) * result.motion;
    constexpr double kLeastShift = 1e-4, kLeastTurn = 1e-5;
    if (step.head<3>().norm() < kLeastShift && step.tail<3>().norm() < kLeastTurn) break;
  }
  return result;
}

}  // namespace stillmap

#include "core/spatial/neighbours.h"

#include <Eigen/Eigenvalues>
#include <cmath>
#define NANOFLANN_NO_THREADS
#include <nanoflann.hpp>

namespace stillmap {
namespace {

struct Cloud {
  std::vector<Vector3> points;

  [[nodiscard]] std::size_t kdtree_get_point_count() const { return points.size(); }
  [[nodiscard]] double kdtree_get_pt(std::size_t i, std::size_t axis) const {
    return points[i][static_cast<Eigen::Index>(axis)];
  }
  template <class Box>
  bool kdtree_get_bbox(Box&) const {
    return false;
  }
};

/// Takes the points that nanoflann finds nearer than `squared_reach`, until `found(index, squared distance)` is false.
template <class Found>
struct Collector {
  double& squared_reach;
  Found found;

  [[nodiscard]] double worstDist() const { return squared_reach; }
  bool addPoint(double squared, std::uint32_t index) { return found(index, squared); }
  static bool full() { return true; }
  static void sort() {}
};

double just_over_squared(double distance) { return std::nextafter(distance * distance, INFINITY); }

}  // namespace

struct Neighbours::Tree {
  Cloud cloud;
  nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, Cloud>, Cloud, 3> index{3, cloud, {24}};

  template <class Found>
  void search(const Vector3& point, double& squared_reach, Found found) const {
    Collector<Found> collector{squared_reach, found};
    index.findNeighbors(collector, point.data());
  }
};

Neighbours::Neighbours(std::vector<Vector3> points) : tree_(std::make_unique<Tree>(Cloud{std::move(points)})) {}
Neighbours::Neighbours(Neighbours&&) noexcept = default;
Neighbours::~Neighbours() = default;

std::optional<Vector3> Neighbours::nearest(const Vector3& point, double max_distance) const {
  std::optional<Vector3> best;
  double reach = just_over_squared(max_distance);
  tree_->search(point, reach, [&](std::uint32_t index, double squared) {
    if (squared < reach) {
      reach = squared;
      best = tree_->cloud.points[index];
    }
    return true;
  });
  return best;
}

std::optional<Vector3> Neighbours::normal_at(const Vector3& point, double radius) const {
  Vector3 sum = Vector3::Zero();
  Eigen::Matrix3d products = Eigen::Matrix3d::Zero();
  double count = 0, reach = just_over_squared(radius);
  tree_->search(point, reach, [&](std::uint32_t index, double) {
    const Vector3 offset = tree_->cloud.points[index] - point;
    sum += offset;
    products += offset * offset.transpose();
    ++count;
    return true;
  });
  if (count < 6) return std::nullopt;
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> spread;
  spread.computeDirect((products - (sum * sum.transpose() / count)) / count);
  const Vector3& variances = spread.eigenvalues();  // least first
  const bool is_plane = variances[0] < 0.05 * variances[1] && variances[1] > 0.1 * variances[2];
  return is_plane ? std::optional<Vector3>(spread.eigenvectors().col(0)) : std::nullopt;
}

std::size_t Neighbours::count_within(const Vector3& point, double radius, std::size_t enough) const {
  std::size_t count = 0;
  double reach = just_over_squared(radius);
  tree_->search(point, reach, [&](std::uint32_t, double) { return ++count < enough; });
  return count;
}

}  // namespace stillmap

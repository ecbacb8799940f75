#include "core/sim/shape.h"

#include <cmath>
#include <limits>

namespace stillmap::sim {
namespace {

/// A ray that is cut down to its part inside a convex solid, one surface at a time. Each cut tells if any is left.
struct ClippedRay {
  const Vector3& origin;
  const Vector3& direction;
  Crossing inside{0, std::numeric_limits<double>::infinity(), Vector3::UnitZ()};

  bool keep(double enter, double leave, const Vector3& normal) {
    if (enter > inside.enter) inside.enter = enter, inside.normal = normal;
    inside.leave = std::min(inside.leave, leave);
    return inside.enter < inside.leave;
  }

  /// Between -1 and 1 on one axis.
  bool slab(int axis) {
    if (direction[axis] == 0) return std::abs(origin[axis]) <= 1;
    const double inverse = 1 / direction[axis];
    const double middle = -origin[axis] * inverse;
    return keep(middle - std::abs(inverse), middle + std::abs(inverse), Vector3::Unit(axis));
  }

  /// Where normal . point <= offset.
  bool half_space(const Vector3& normal, double offset) {
    const double room = offset - normal.dot(origin);
    const double approach = normal.dot(direction);
    if (approach == 0) return room >= 0;
    return approach < 0 ? keep(room / approach, inside.leave, normal) : keep(0, room / approach, normal);
  }

  /// Within 1 of the centre, counting only the axes that are 1 in `axes`.
  bool round(const Vector3& axes) {
    const Vector3 from = origin.cwiseProduct(axes);
    const Vector3 along = direction.cwiseProduct(axes);
    const double a = along.squaredNorm(), b = from.dot(along), c = from.squaredNorm() - 1;
    if (a == 0) return c <= 0;
    const double discriminant = b * b - a * c;
    if (discriminant <= 0) return false;
    const double root = std::sqrt(discriminant);
    const double enter = (-b - root) / a;
    return keep(enter, (-b + root) / a, from + enter * along);
  }

  bool solid(Form form, double taper) {
    if (form == Form::kBall) return round({1, 1, 1});
    if (form == Form::kCylinder) return round({1, 1, 0}) && slab(2);
    if (!slab(2) || !slab(1)) return false;
    if (taper == 0) return slab(0);
    return half_space({1, 0, taper / 2}, 1 - taper / 2) && half_space({-1, 0, taper / 2}, 1 - taper / 2);
  }
};

}  // namespace

std::array<Vector3, 8> corners(const Frame& placement) {
  std::array<Vector3, 8> all;
  std::size_t next = 0;
  for (const double x : {-1, 1}) {
    for (const double y : {-1, 1}) {
      for (const double z : {-1, 1}) all[next++] = placement * Vector3(x, y, z);
    }
  }
  return all;
}

std::optional<Crossing> cross(Form form, double taper, const Vector3& origin, const Vector3& direction) {
  ClippedRay ray{origin, direction};
  if (!ray.solid(form, taper)) return std::nullopt;
  return ray.inside;
}

}  // namespace stillmap::sim

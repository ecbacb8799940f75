#pragma once

#include <array>
#include <cstdint>
#include <numbers>
#include <optional>

#include "core/cloud/geometry.h"

namespace stillmap::sim {

inline constexpr double kPi = std::numbers::pi;

/// Maps local points outwards. Unlike a pose it may stretch and shear.
using Frame = Eigen::AffineCompact3d;

struct Material {
  double reflectivity = 0.3;  // 0 to 1
  double loss = 0;            // share of rays that it stops without an echo, as glass does
  double density = 0;         // if porous, hits per metre travelled inside; 0 if solid
};

/// Each fills the cube from -1 to 1. The cylinder's axis is z.
enum class Form : std::uint8_t { kBlock, kCylinder, kBall };

struct Shape {
  Form form = Form::kBlock;
  Frame placement = Frame::Identity();
  double taper = 0;  // how much shorter in x a block's top is than its base; 1 makes a ridge
  Material material;
  std::size_t object = 0;  // index into Snapshot::objects
};

/// The corners of the cube that `placement` maps.
std::array<Vector3, 8> corners(const Frame& placement);

/// The distances at which a ray enters and leaves a shape.
struct Crossing {
  double enter;
  double leave;
  Vector3 normal;  // where it enters, in the form's own frame, of any length and either sign
};

/// The ray is in the form's own frame. Nothing if it misses, or if the shape lies behind its origin.
std::optional<Crossing> cross(Form form, double taper, const Vector3& origin, const Vector3& direction);

}  // namespace stillmap::sim

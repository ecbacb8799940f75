#include "core/sim/ray_caster.h"

#include <gtest/gtest.h>

#include "core/sim/scenes/scenes.h"
#include "core/sim/sensors.h"

namespace stillmap::sim {
namespace {

constexpr double kMaxRange = 70;

std::optional<Hit> cast_forward(const Snapshot& snapshot) {
  return RayCaster(snapshot, kMaxRange).cast({Vector3::UnitX(), 0}, Random(0));
}

template <class Add>
Snapshot holding(Add add) {
  Snapshot snapshot;
  add(Modeller(snapshot, Frame::Identity()));
  return snapshot;
}

TEST(RayCaster, MeetsEachFormAtItsSurface) {
  const Hit block = cast_forward(holding([](auto place) { place.block({4, -1, -1}, {6, 1, 1}, {}); })).value();
  EXPECT_NEAR(block.range, 4, 1e-9);
  EXPECT_NEAR(block.incidence, 1, 1e-9);

  const Hit ridge = cast_forward(holding([](auto place) { place.block({4, -1, -1}, {8, 1, 1}, {}, 1); })).value();
  EXPECT_NEAR(ridge.range, 5, 1e-9);
  EXPECT_NEAR(ridge.incidence, std::sqrt(0.5), 1e-9);

  const Hit rod = cast_forward(holding([](auto place) { place.rod({5, 0.6, -1}, {5, 0.6, 1}, 1, {}); })).value();
  EXPECT_NEAR(rod.range, 4.2, 1e-9);
  EXPECT_NEAR(rod.incidence, 0.8, 1e-9);

  const Hit ball = cast_forward(holding([](auto place) { place.ball({5, 0, 0}, {2, 1, 1}, {}); })).value();
  EXPECT_NEAR(ball.range, 3, 1e-9);

  EXPECT_FALSE(cast_forward(holding([](auto place) { place.ball({-5, 0, 0}, {1, 1, 1}, {}); })));
  EXPECT_FALSE(cast_forward(holding([](auto place) { place.ball({75, 0, 0}, {1, 1, 1}, {}); })));
}

TEST(RayCaster, PorousShapesLetAnExponentialShareThrough) {
  const Snapshot bush = holding([](auto place) { place.block({4, -1, -1}, {6, 1, 1}, {.density = 0.5}); });
  const RayCaster caster(bush, kMaxRange);
  int through = 0;
  for (int seed = 0; seed < 4000; ++seed) through += caster.cast({Vector3::UnitX(), 0}, Random(seed)) ? 0 : 1;
  EXPECT_NEAR(through / 4000.0, std::exp(-1), 0.03);
}

TEST(RayCaster, AgreesWithTestingEveryShape) {
  for (const SensorModel& sensor : sensor_models()) {
    const Random random(sensor.title.size());
    Snapshot snapshot = street(random, 4, kMaxRange);
    std::vector<Frame> to_form;
    for (Shape& shape : snapshot.shapes) {
      shape.material.density = 0;
      to_form.push_back(shape.placement.inverse() * Frame(snapshot.sensor.affine()));
    }
    const RayCaster caster(snapshot, kMaxRange);
    const std::vector<Ray> rays = sensor.rays(random);
    for (std::size_t i = 0; i < rays.size(); i += 101) {
      double nearest = kMaxRange;
      for (std::size_t k = 0; k < to_form.size(); ++k) {
        const Shape& shape = snapshot.shapes[k];
        const auto crossing =
            cross(shape.form, shape.taper, to_form[k].translation(), to_form[k].linear() * rays[i].direction);
        if (crossing) nearest = std::min(nearest, crossing->enter);
      }
      const auto hit = caster.cast(rays[i], random);
      ASSERT_NEAR(hit ? hit->range : kMaxRange, nearest, 1e-6) << sensor.name << ", ray " << i;
    }
  }
}

}  // namespace
}  // namespace stillmap::sim

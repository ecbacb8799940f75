#include "core/sim/props/materials.h"
#include "core/sim/props/props.h"

namespace stillmap::sim {
namespace {

/// Dark paint swallows some returns.
Material paint(Random& random) {
  const double reflectivity = random.between(0.05, 0.7);
  return {.reflectivity = reflectivity, .loss = reflectivity < 0.15 ? 0.25 : 0};
}

/// Wheels and number plates. Lengths and widths in this file are measured from the vehicle's centre.
void add_running_gear(const Modeller& body, double nose, double side, double axle, double wheel) {
  for (const double end : {-1, 1}) {
    for (const double hand : {-1, 1}) {
      body.rod({end * axle, hand * (side - 0.22), wheel}, {end * axle, hand * (side + 0.02), wheel}, wheel, kRubber);
    }
    body.block({end * (nose - 0.1), -0.26, 0.42}, {end * (nose + 0.01), 0.26, 0.54}, kReflector);
  }
}

}  // namespace

void add_car(const Modeller& place, Random random, Truth truth) {
  const Modeller car = place.object(random.bits(), "car", truth);
  const Material colour = paint(random);
  const double nose = random.between(1.95, 2.4), side = random.between(0.85, 0.93);
  const double roof = random.between(1.4, 1.7), waist = roof * 0.61;
  const bool has_boot = random.chance(0.5);
  const double cabin_back = -nose * (has_boot ? 0.76 : 0.95), cabin_front = nose * 0.5;
  const double taper = has_boot ? 0.48 : 0.36, rake = (cabin_front - cabin_back) * taper / 2;

  car.block({-nose, -side, 0.22}, {nose, side, 0.62}, colour);
  car.block({-nose, -side, 0.62}, {nose, side, waist}, colour, 0.07);
  car.block({cabin_back, 0.1 - side, waist}, {cabin_front, side - 0.1, roof - 0.05}, kGlass, taper);
  car.block({cabin_back + rake, 0.1 - side, roof - 0.08}, {cabin_front - rake, side - 0.1, roof}, colour, 0.1);
  for (const double y : {0.12 - side, side - 0.12}) {
    car.rod({cabin_front, y, waist}, {cabin_front - rake, y, roof - 0.05}, 0.05, colour);
    car.rod({-0.2, y, waist}, {-0.2, y, roof - 0.05}, 0.06, colour);
    car.rod({cabin_back, y, waist}, {cabin_back + rake, y, roof - 0.05}, 0.07, colour);
  }
  add_running_gear(car, nose, side, nose * 0.61, 0.32);
}

void add_van(const Modeller& place, Random random, Truth truth) {
  const Modeller van = place.object(random.bits(), "van", truth);
  const Material colour{random.between(0.45, 0.8)};
  const double nose = random.between(2.45, 2.85), side = 0.98, roof = random.between(2, 2.5);
  van.block({-nose, -side, 0.28}, {nose, side, 1.15}, colour, 0.03);
  van.block({0.05 - nose, -side, 1.15}, {nose - 1.7, side, roof}, colour);
  van.block({nose - 2.9, 0.04 - side, 1.15}, {nose - 0.55, side - 0.04, roof - 0.2}, kGlass, 0.5);
  van.block({nose - 2.3, -side, roof - 0.22}, {nose - 1.1, side, roof}, colour, 0.4);
  add_running_gear(van, nose, side, nose * 0.63, 0.36);
}

void add_bus(const Modeller& place, Random random, Truth truth) {
  const Modeller bus = place.object(random.bits(), "bus", truth);
  const Material colour{random.between(0.4, 0.7)};
  constexpr double kNose = 5.8, kSide = 1.26;
  bus.block({-kNose, -kSide, 0.3}, {kNose, kSide, 1.35}, colour);
  bus.block({0.04 - kNose, 0.04 - kSide, 1.35}, {kNose - 0.04, kSide - 0.04, 2.5}, kGlass);
  bus.block({-kNose, -kSide, 2.5}, {kNose, kSide, 3}, colour, 0.03);
  bus.block({-3.5, -0.8, 3}, {-1, 0.8, 3.25}, kMetal, 0.15);
  for (int pillar = -4; pillar < 4; ++pillar) {
    const double x = pillar * kNose / 4;
    bus.block({x, -kSide, 1.35}, {x + 0.16, kSide, 2.5}, colour);
  }
  add_running_gear(bus, kNose, kSide, 3.2, 0.48);
}

void add_truck(const Modeller& place, Random random, Truth truth) {
  const Modeller truck = place.object(random.bits(), "truck", truth);
  const Material colour = paint(random), load{random.between(0.35, 0.8)};
  const double nose = random.between(3.8, 6.2), side = 1.25, roof = random.between(3.3, 4), cab = nose - 2.1;
  truck.block({-nose, -0.5, 0.5}, {cab, 0.5, 1.15}, kRubber);
  truck.block({-nose, -side, 1.15}, {cab - 0.25, side, roof}, load);
  truck.block({cab, 0.05 - side, 0.4}, {nose, side - 0.05, 1.9}, colour);
  truck.block({cab, 0.05 - side, 1.9}, {cab + 0.9, side - 0.05, 2.7}, colour);
  truck.block({cab, 0.1 - side, 1.9}, {nose - 0.05, side - 0.1, 2.7}, kGlass, 0.1);
  truck.block({cab, 0.05 - side, 2.7}, {nose - 0.1, side - 0.05, 3.1}, colour, 0.3);
  add_running_gear(truck, nose, side, nose - 1.4, 0.52);
}

void add_debris(const Modeller& place, Random random, Truth truth) {
  const Modeller debris = place.object(random.bits(), "debris", truth);
  const double height = random.between(0.1, 0.25);
  if (random.chance(0.5)) {
    debris.rod({0, 0, 0}, {0, 0, height}, random.between(0.3, 0.5), kRubber);
  } else {
    const Vector3 half{random.between(0.5, 0.9), random.between(0.15, 0.3), 0};
    debris.block(-half, half + Vector3(0, 0, height), kWood);
  }
}

}  // namespace stillmap::sim

#include <cmath>

#include "core/sim/props/materials.h"
#include "core/sim/props/props.h"

namespace stillmap::sim {
namespace {

void add_limb(const Modeller& body, const Vector3& root, const Vector3& joint, const Vector3& tip, double radius,
              const Material& material) {
  body.rod(root, joint, radius, material);
  body.rod(joint, tip, radius * 0.8, material);
}

Material clothes(Random& random) { return {random.between(0.12, 0.6)}; }

}  // namespace

void add_pedestrian(const Modeller& place, Random random, Truth truth, double travelled) {
  const Modeller person = place.object(random.bits(), "pedestrian", truth);
  const Material coat = clothes(random), trousers = clothes(random);
  const double height = random.between(1.55, 1.92), hip = height * 0.52, shoulder = height * 0.81;
  const double stride = truth == Truth::kMoving ? 0.33 * std::sin(travelled * 2 * kPi / 1.45) : 0;

  person.ball({0.02, 0, height - 0.12}, {0.1, 0.085, 0.12}, kSkin);
  person.ball({0, 0, height * 0.67}, {0.15, 0.21, height * 0.21}, coat);
  if (random.chance(0.3)) person.ball({-0.19, 0, height * 0.7}, {0.12, 0.16, 0.22}, trousers);  // a rucksack
  for (const double hand : {-1, 1}) {
    const double swing = hand * stride;
    add_limb(person, {0, hand * 0.09, hip}, {0.04 + swing * 0.6, hand * 0.1, hip * 0.53}, {swing, hand * 0.1, 0.03},
             0.085, trousers);
    add_limb(person, {0, hand * 0.2, shoulder}, {-swing * 0.3, hand * 0.25, shoulder - 0.3},
             {0.07 - swing * 0.7, hand * 0.25, shoulder - 0.6}, 0.05, coat);
  }
}

void add_cyclist(const Modeller& place, Random random, Truth truth, double travelled) {
  const Modeller cyclist = place.object(random.bits(), "cyclist", truth);
  const Material coat = clothes(random), trousers = clothes(random);
  constexpr Material kSpokes{.reflectivity = 0.2, .density = 9};
  const Vector3 saddle(-0.25, 0, 0.98), stem(0.4, 0, 1.02), crank(-0.08, 0, 0.3);
  const Vector3 neck(random.between(-0.05, 0.18), 0, 1.5);

  for (const double x : {-0.53, 0.53}) cyclist.rod({x, -0.025, 0.34}, {x, 0.025, 0.34}, 0.34, kSpokes);
  add_limb(cyclist, saddle, crank, stem, 0.028, kMetal);
  cyclist.rod(stem, {0.53, 0, 0.34}, 0.025, kMetal);
  cyclist.rod(saddle, neck, 0.17, coat);
  cyclist.ball(neck + Vector3(0.07, 0, 0.15), {0.125, 0.1, 0.12}, kSkin);
  for (const double hand : {-1, 1}) {
    const Vector3 out(0, hand, 0);
    const Vector3 pedal = hand * 0.17 * Vector3(std::cos(travelled * 1.4), 0, -std::sin(travelled * 1.4));
    add_limb(cyclist, saddle + 0.1 * out, Vector3(0.1, hand * 0.14, 0.74) + pedal * 0.6, crank + pedal + 0.14 * out,
             0.08, trousers);
    cyclist.rod(neck + 0.19 * out, stem + 0.27 * out, 0.045, coat);
  }
}

}  // namespace stillmap::sim

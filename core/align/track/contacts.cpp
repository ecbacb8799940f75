#include "core/align/track/contacts.h"

#include <numeric>
#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/align/track/contacts.cpp"
#include <hwy/foreach_target.h>

#include "core/base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace stillmap::HWY_NAMESPACE {

/// Adds to 28 rows of lanes: for each slope its products with the later slopes and the gap, and then the weights.
void sum_contacts(std::span<const Contacts::Group> groups, const float* motion, float squared_tolerance, float* sums) {
  const hn::CappedTag<float, Contacts::kGroup> d;
  const auto tolerance = hn::Set(d, squared_tolerance), one = hn::Set(d, 1);
  for (const Contacts::Group& group : groups) {
    for (std::size_t lane = 0; lane < Contacts::kGroup; lane += hn::Lanes(d)) {
      const auto slope = [&](std::size_t i) HWY_ATTR { return hn::LoadU(d, &group.slope[i][lane]); };
      auto gap = hn::LoadU(d, &group.gap[lane]);
      for (std::size_t i = 0; i < 6; ++i) gap = hn::Add(gap, hn::Mul(slope(i), hn::Set(d, motion[i])));
      // Geman and McClure's kernel, with less say for a rough surface.
      const auto precision = hn::Div(one, hn::Add(tolerance, hn::LoadU(d, &group.variance[lane])));
      const auto near = hn::Div(one, hn::Add(one, hn::Mul(hn::Mul(gap, gap), precision)));
      const auto weight = hn::Mul(hn::Mul(near, near), hn::Mul(tolerance, precision));

      float* sum = sums + lane;
      const auto add = [&](auto value) HWY_ATTR {
        hn::StoreU(hn::Add(hn::LoadU(d, sum), value), d, sum);
        sum += Contacts::kGroup;
      };
#pragma GCC unroll 6
      for (std::size_t i = 0; i < 6; ++i) {
        const auto weighted = hn::Mul(weight, slope(i));
        for (std::size_t j = i; j < 6; ++j) add(hn::Mul(weighted, slope(j)));
        add(hn::Mul(weighted, gap));
      }
      add(weight);
    }
  }
}

}  // namespace stillmap::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace stillmap {

HWY_EXPORT(sum_contacts);

Contacts::Equations Contacts::equations(const Vector6& motion, double tolerance) const {
  std::array<float, 28 * kGroup> sums{};
  const Eigen::Matrix<float, 6, 1> narrow = motion.cast<float>();
  HWY_DYNAMIC_DISPATCH(sum_contacts)(groups_, narrow.data(), static_cast<float>(tolerance * tolerance), sums.data());
  auto take = [row = sums.begin()]() mutable {
    row += kGroup;
    return std::accumulate(row - kGroup, row, 0.0);
  };
  Equations equations;
  for (int i = 0; i < 6; ++i) {
    for (int j = i; j < 6; ++j) equations.stiffness(i, j) = equations.stiffness(j, i) = take();
    equations.pull[i] = -take();
  }
  equations.weight = take();
  return equations;
}

}  // namespace stillmap
#endif

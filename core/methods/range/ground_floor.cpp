#include "core/methods/range/ground_floor.h"

#include <format>

#include "core/methods/common/flag_rule.h"

namespace stillmap {
namespace {

constexpr auto kAboveGround = "above_ground_z";

class GroundFloorGatherer : public Gatherer {
 public:
  GroundFloorGatherer(double ground_z, const Inputs& inputs) : ground_z_(ground_z), inputs_(inputs) {}

  Task<std::vector<Evidence>> gather(IndexRange range) override {
    const auto scans = co_await inputs_.map.fetch(range);
    std::vector<Evidence> evidence(scans.size());
    inputs_.pool.for_each(scans.size(), [&](std::size_t s) {
      const Scan& scan = *scans[s];
      Count* const above = evidence[s].add(kAboveGround, scan.points.size());
      for (std::size_t i = 0; i < scan.points.size(); ++i)
        above[i] = static_cast<Count>(scan.map_point(i).z() > ground_z_);
    });
    co_return evidence;
  }

  Task<std::vector<Testimony>> testify(ScanPtr, std::size_t, std::size_t) override { co_return {}; }

 private:
  double ground_z_;
  Inputs inputs_;
};

}  // namespace

std::unique_ptr<Gatherer> ground_floor_gatherer(double ground_z, const Inputs& inputs) {
  return std::make_unique<GroundFloorGatherer>(ground_z, inputs);
}

std::unique_ptr<Rule> ground_floor_rule(double ground_z) {
  return std::make_unique<FlagRule>(kAboveGround, std::format("It lies above ground_z, {} m.", ground_z),
                                    std::format("It lies at or below ground_z, {} m, which keeps it.", ground_z));
}

}  // namespace stillmap

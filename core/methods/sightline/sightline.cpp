#include "core/methods/sightline/sightline.h"

#include "core/base/error.h"
#include "core/methods/common/believed_returns.h"
#include "core/methods/common/wording.h"
#include "core/methods/sightline/gatherers.h"

namespace stillmap::sightline {
namespace {

Config read_config(const Settings& settings) {
  ReturnLimits limits = return_limits(settings);
  limits.farthest = std::min(limits.farthest, kFarthest);
  return {.limits = limits, .margin = static_cast<float>(settings.number("margin"))};
}

/// By Basis.
constexpr std::array<std::string_view, 7> kBases{
    "It is too near its sensor or too far from it to be judged, so it is kept.",
    "It lies on the ground, so it is kept.",
    "Its own votes speak more for moving than those of the object that it belongs to.",
    "It goes with the object that it belongs to, whose points' votes are pooled.",
    "It lies just under an object, like a wheel or a foot, and goes with it.",
    "Its object's votes in this scan are outweighed by the same object's in the scans next to it.",
    "Its object was tracked to another scan in which it clearly moved.",
};

class StrengthRule : public Rule {
 public:
  explicit StrengthRule(double strength)
      : threshold_(static_cast<Count>(std::lround(kFullScore * (0.9 - (0.8 * strength))))) {}

  void decide(const Evidence& evidence, std::size_t first, std::span<Label> labels) const override {
    std::ranges::transform(std::span(evidence[kScore] + first, labels.size()), labels.begin(),
                           [threshold = threshold_](Count score) { return removed_if(score > threshold); });
  }

  [[nodiscard]] std::vector<std::string> reasons(const Evidence& evidence, std::size_t point) const override {
    const Count basis = evidence[kBasis][point];
    if (basis <= static_cast<Count>(Basis::kGround)) return {std::string(kBases.at(basis))};
    return {std::format("{} saw through its place and {} confirmed a surface there.",
                        counted(evidence[kSeenThrough][point], "scan"), evidence[kConfirmed][point]),
            std::string(kBases.at(basis)),
            std::format("That gives a score of {:.1f}%, and this strength removes what scores over {:.1f}%.",
                        100.0 * evidence[kScore][point] / kFullScore, 100.0 * threshold_ / kFullScore)};
  }

 private:
  Count threshold_;
};

Method declare() {
  Method method{
      .name = "sightline",
      .title = "Sightline",
      .summary =
          "Asks other scans whether they saw past each point, and lets whole objects follow their points' "
          "votes. It adapts to the sensor, moving or fixed.",
      .needs = {Need::kPoses},
      .modes = {Mode::kSequence, Mode::kOnline},
      .presets = {{.name = "cautious", .help = "Removes only what clearly moved.", .values = {{"strength", "0.25"}}},
                  {.name = "aggressive",
                   .help = "Also removes doubtful objects and stray points.",
                   .values = {{"strength", "0.75"}}}},
      .parameters = {{.name = "strength",
                      .title = "Strength",
                      .help = "From cautious at 0 to aggressive at 1. Raising it only ever removes more.",
                      .default_text = "0.5",
                      .affects = Affects::kDecision,
                      .main = true},
                     {.name = "margin",
                      .title = "Range margin",
                      .help = "To see through a point, the returns round it must lie beyond it by this much plus 0.5% "
                              "of its range.",
                      .unit = "m",
                      .range = {0, 10},
                      .usual = {0.02, 1},
                      .default_text = "0.12"}},
      .gatherer =
          [](const Settings& settings, const Inputs& inputs) {
            if (inputs.has_separate_map())
              throw InputError("sightline labels the scans themselves; to clean a separate map, use range.");
            return sequence_gatherer(read_config(settings), inputs);
          },
      .online_gatherer = [](const Settings& settings,
                            ThreadPool& pool) { return online_gatherer(read_config(settings), pool); },
      .rule = [](const Settings& settings,
                 std::size_t) { return make<Rule, StrengthRule>(settings.number("strength")); },
      .why_nothing = [](const Settings&, const DataProfile& data) -> std::string {
        return data.scans < 2 ? "one scan has no other to be compared with" : "nothing moved while the sensor watched";
      },
      .why_too_much = blame_poses,
  };
  add_return_limits(method.parameters);
  return method;
}

}  // namespace
}  // namespace stillmap::sightline

stillmap::Method stillmap::sightline_method() { return sightline::declare(); }

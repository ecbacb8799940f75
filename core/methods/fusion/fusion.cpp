#include "core/methods/fusion/fusion.h"

#include "core/methods/common/believed_returns.h"
#include "core/methods/common/combine.h"
#include "core/methods/common/share_rule.h"
#include "core/methods/fusion/carving.h"
#include "core/methods/scan_ratio/scan_ratio.h"

namespace stillmap {
namespace {

constexpr auto kRatioPrefix = "sr_";

CarvingConfig carving_config(const Settings& settings, const std::string& channel) {
  return {.voxel_parameter = channel + "_voxel",
          .voxel_size = settings.number(channel + "_voxel"),
          .step = settings.number(channel + "_step"),
          .min_range = settings.number("min_range"),
          .max_range = settings.number("max_range"),
          .thins_rays = settings.flag("thin_rays"),
          .limits = return_limits(settings)};
}

std::unique_ptr<Gatherer> gatherer(const Settings& settings, const Inputs& inputs) {
  const auto free = free_space_carver(carving_config(settings, "free"), settings.number("free_carve_margin"),
                                      settings.number("free_ground_margin"));
  const auto voids = void_carver(carving_config(settings, "void"), settings.number("void_hit_inflation"));
  return gather_both(gather_both(carving_gatherer(free, inputs), carving_gatherer(voids, inputs)),
                     scan_ratio_part::gatherer(settings, inputs, kRatioPrefix));
}

std::unique_ptr<Rule> rule(const Settings& settings, std::size_t scans) {
  auto free = std::make_unique<ShareRule>(ShareRule::Channels{kFreeVotes, kFreeObservations, kFreeFinding},
                                          VoteThreshold(settings.number("free_votes_fraction"),
                                                        std::min(settings.count("free_votes_floor"), scans), scans));
  auto voids = std::make_unique<ShareRule>(ShareRule::Channels{kVoidVotes, kVoidVotes, kVoidFinding},
                                           VoteThreshold(0, std::min(settings.count("void_min_scans"), scans), scans));
  return remove_if_either(remove_if_either(std::move(free), std::move(voids)),
                          scan_ratio_part::rule(settings, scans, kRatioPrefix));
}

void choose_for_fusion(Settings& settings, const DataProfile& data) {
  const auto scans = static_cast<double>(data.scans);
  // A voxel's own scan never finds it free, so a short sequence cannot reach a high share.
  const double reachable = 0.99 - (1 / std::max(scans, 2.0));
  if (data.poses_drift()) {  // rays then pass through real walls, so every channel needs far more votes
    settings.choose("free_votes_fraction", std::min(0.97, reachable));
    settings.choose("void_min_scans", 0.75 * scans);
    settings.choose("sr_votes_fraction", 0.6);
  }

  settings.choose("free_votes_fraction", std::min(data.sensor_moves() ? 0.9 : 0.85, reachable));
  settings.choose("free_votes_floor", data.scans <= 2 ? 1 : 2);
  settings.choose("void_min_scans", std::clamp(scans / 3, 2.0, 16.0));
  settings.choose("sr_votes_fraction", data.sensor_moves() ? 0.35 : 0.2);
  settings.choose("max_range", std::min(std::ceil(data.sensor.reach), 80.0));
  scan_ratio_part::choose(settings, data, kRatioPrefix);
}

std::vector<Parameter> fusion_parameters() {
  std::vector<Parameter> all{
      {.name = "free_votes_fraction",
       .title = "Share of free-space votes",
       .help = "Of the scans that observed a voxel, the share that must find it free.",
       .range = {0, 1},
       .usual = {0, 1},
       .default_text = "auto",
       .affects = Affects::kDecision,
       .main = true},
      {.name = "void_min_scans",
       .title = "Least void votes",
       .help = "The scans that must confirm a voxel as void, or all of them if there are fewer.",
       .type = ValueType::kInteger,
       .unit = "scans",
       .range = {0, kMaxScans},
       .usual = {1, 40},
       .default_text = "auto",
       .affects = Affects::kDecision,
       .main = true},
      {.name = "free_votes_floor",
       .title = "Least free-space votes",
       .help = "The fewest scans that must find a voxel free, or all of them if there are fewer.",
       .type = ValueType::kInteger,
       .unit = "scans",
       .range = {0, kMaxScans},
       .usual = {1, 20},
       .default_text = "auto",
       .affects = Affects::kDecision},
      {.name = "min_range",
       .title = "Start of the rays",
       .help = "Rays start this far from the sensor, and nearer returns cast none.",
       .unit = "m",
       .range = {0, 100},
       .usual = {0, 5},
       .default_text = "1"},
      {.name = "max_range",
       .title = "End of the rays",
       .help = "Rays end at this distance.",
       .unit = "m",
       .range = {1, 1000},
       .usual = {10, 120},
       .default_text = "auto"},
      {.name = "thin_rays",
       .title = "Thin the rays",
       .help = "Of a scan's rays that end in one voxel, casts only the first, which is faster.",
       .type = ValueType::kBoolean,
       .default_text = "true"},
      {.name = "free_voxel",
       .title = "Free-space voxel",
       .help = "The edge of the voxels that free-space votes go to.",
       .unit = "m",
       .range = {0.02, 10},
       .usual = {0.1, 1},
       .default_text = "0.3"},
      {.name = "free_step",
       .title = "Free-space step",
       .help = "The distance between samples along a ray, for free space.",
       .unit = "m",
       .range = {0.01, 10},
       .usual = {0.1, 1},
       .default_text = "0.3"},
      {.name = "free_carve_margin",
       .title = "Margin before a return",
       .help = "Free space ends this far short of the return.",
       .unit = "m",
       .range = {0, 100},
       .usual = {0, 2},
       .default_text = "0.6"},
      {.name = "free_ground_margin",
       .title = "Margin above the ground",
       .help = "Samples no higher than this above the map's lowest point there are not free.",
       .unit = "m",
       .range = {0, 100},
       .usual = {0, 1},
       .default_text = "0.25"},
      {.name = "void_voxel",
       .title = "Void voxel",
       .help = "The edge of the voxels that void votes go to.",
       .unit = "m",
       .range = {0.02, 10},
       .usual = {0.1, 0.6},
       .default_text = "0.2"},
      {.name = "void_step",
       .title = "Void step",
       .help = "The distance between samples along a ray, for voids.",
       .unit = "m",
       .range = {0.01, 10},
       .usual = {0.05, 0.5},
       .default_text = "0.1"},
      {.name = "void_hit_inflation",
       .title = "Hit inflation",
       .help = "This length of ray before a return counts as hit.",
       .unit = "m",
       .range = {0, 10},
       .usual = {0, 1},
       .default_text = "0.2"},
  };
  std::ranges::copy(scan_ratio_part::parameters(kRatioPrefix), std::back_inserter(all));
  return all;
}

std::vector<Preset> presets() {
  const Preset long_map{
      .name = "long-map",
      .help = "The reference's vote thresholds for a hundred scans or more.",
      .values = {{"free_votes_fraction", "0.9"}, {"free_votes_floor", "2"}, {"void_min_scans", "11"}}};
  const Preset short_window{
      .name = "short-window",
      .help = "The reference's vote thresholds for about 12 scans.",
      .values = {{"free_votes_fraction", "0.7"}, {"free_votes_floor", "3"}, {"void_min_scans", "4"}}};
  Preset reference{.name = "reference",
                   .help = "The settings of dynamic-object-removal.",
                   .values = scan_ratio_part::reference_values(kRatioPrefix)};
  std::ranges::copy(long_map.values, std::back_inserter(reference.values));
  reference.values.insert(reference.values.end(),
                          {{"sr_votes_fraction", "0.7"}, {"max_range", "60"}, {"thin_rays", "false"}});
  return {reference, long_map, short_window};
}

}  // namespace

Method fusion_method() {
  return with_return_limits({
      .name = "fusion",
      .title = "Fusion",
      .summary = "Casts every ray through the map, and removes what any of three tests marks: free space, voids or "
                 "scan ratio.",
      .needs = {Need::kPoses},
      .modes = {Mode::kSequence},
      .presets = presets(),
      .parameters = fusion_parameters(),
      .surveys_all = true,
      .choose = choose_for_fusion,
      .gatherer = gatherer,
      .rule = rule,
      .why_nothing =
          [](const Settings& settings, const DataProfile& data) {
            return too_few_votes(data, settings.count("free_votes_floor"), "free_votes_floor");
          },
      .why_too_much =
          [](const Settings&, const DataProfile& data) {
            if (data.sensor.beam_gap < 1) return poses_suspected(data);
            return std::format(
                "the beams are {:.1f}° apart, so rays slip between them and erase walls: try range-scan-ratio",
                data.sensor.beam_gap);
          },
  });
}

}  // namespace stillmap

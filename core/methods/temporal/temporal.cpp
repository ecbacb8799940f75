#include "core/methods/temporal/temporal.h"

#include "core/methods/common/believed_returns.h"
#include "core/methods/common/vote_threshold.h"
#include "core/methods/common/wording.h"
#include "core/methods/range/range.h"
#include "core/methods/temporal/temporal_evidence.h"

namespace stillmap {
namespace {

TemporalConfig temporal_config(const Settings& settings) {
  TemporalConfig config{.voxel_size = settings.number("voxel_size"), .limits = return_limits(settings)};
  if (settings.flag("visibility")) {
    config.gate = RangeConfig{
        .resolutions = {{.horizontal = settings.number("visibility_h_res"),
                         .vertical = settings.number("visibility_v_res")}},
        .margin = static_cast<float>(settings.number("visibility_margin")),
        .range_limit = settings.optional("visibility_range_limit").value_or(std::numeric_limits<double>::infinity()),
        .look_below = settings.number("visibility_look_below"),
        .limits = config.limits};
  }
  return config;
}

std::size_t least_hits(const Settings& settings) {
  const double ungated = settings.number("min_hits");
  return static_cast<std::size_t>(settings.flag("visibility") ? settings.optional("gate_min_hits").value_or(ungated)
                                                              : ungated);
}

/// Scans that pass unchanged, as none of their voxels can have enough hits yet.
std::size_t warm_up_scans(const Settings& settings) {
  return settings.optional<bool>("keep_warm_up").value_or(false) ? least_hits(settings) - 1 : 0;
}

class TemporalRule : public Rule {
 public:
  TemporalRule(const Settings& settings, std::size_t scans)
      : gated_(settings.flag("visibility")),
        threshold_(gated_ ? settings.number("visibility_fraction") : 0, least_hits(settings), scans),
        warm_up_(warm_up_scans(settings)) {}

  void decide(const Evidence& evidence, std::size_t first, std::span<Label> labels) const override {
    // A point that was counted has a hit from its own scan.
    const std::span hits(evidence[kHits] + first, labels.size());
    const Count* const needed = threshold_.needed();
    if (is_warm_up(evidence)) {
      std::ranges::fill(labels, Label::kKept);
    } else if (gated_) {
      std::ranges::transform(
          hits, std::span(evidence[kObservations] + first, labels.size()), labels.begin(),
          [needed](Count hit, Count observed) { return removed_if(hit > 0 && hit < needed[observed]); });
    } else {
      std::ranges::transform(hits, labels.begin(),
                             [least = needed[0]](Count hit) { return removed_if(hit > 0 && hit < least); });
    }
  }

  [[nodiscard]] std::vector<std::string> reasons(const Evidence& evidence, std::size_t point) const override {
    const Count hits = evidence[kHits][point];
    if (is_warm_up(evidence)) return {"Its scan came during the warm-up, so it is kept."};
    if (hits == 0) return {"It was not counted in any voxel, so it is kept."};
    if (!gated_)
      return {std::format("{} had a return in its voxel. Keeping it needs {}.", counted(hits, "scan"),
                          threshold_.needed()[0])};
    const Count observed = evidence[kObservations][point];
    return {std::format("{} had a return in its voxel and {} saw through it. Keeping it needs {} with a return.",
                        counted(hits, "scan"), observed - hits, threshold_.needed()[observed])};
  }

 private:
  [[nodiscard]] bool is_warm_up(const Evidence& evidence) const { return warm_up_ > 0 && evidence.history <= warm_up_; }

  bool gated_;
  VoteThreshold threshold_;
  std::size_t warm_up_;
};

void choose_for_temporal(Settings& settings, const DataProfile& data) {
  const ImageChoice image = suitable_image(data.sensor);
  const bool online = settings.mode() == Mode::kOnline;
  const std::optional<double> given_hits = settings.optional("min_hits");
  // Online, the gate has not yet watched the voxels that an object moves into. Large voxels forgive sparse hits
  // instead.
  settings.choose("visibility", !online && (data.sensor_moves() || !given_hits) ? 1 : 0);
  const double online_voxel = data.sensor_moves() ? 0.8 : 0.5;
  settings.choose("voxel_size", online ? online_voxel : std::max(0.25, data.misfit / 2.5));
  settings.choose("min_hits", online || data.sensor_moves() ? 2 : std::max(2.0, static_cast<double>(data.scans) / 4));
  settings.choose("gate_min_hits", given_hits.value_or(online ? 2 : 1));
  const double fraction = data.poses_drift() ? 0.2 : 0.35;
  settings.choose("visibility_fraction", data.scans <= 2 ? 0.6 : fraction);
  settings.choose("visibility_margin", std::max(0.5, data.misfit));
  settings.choose("visibility_h_res", image.pixel.horizontal);
  settings.choose("visibility_v_res", image.pixel.vertical);
  settings.choose("visibility_look_below", image.look_below);
  settings.choose("visibility_range_limit", image.range_limit);
}

std::vector<Parameter> temporal_parameters() {
  return {
      {.name = "voxel_size",
       .title = "Voxel size",
       .help = "The edge of the cubes in which returns are counted.",
       .unit = "m",
       .range = {0.01, 100},
       .usual = {0.05, 1},
       .default_text = "auto",
       .main = true},
      {.name = "min_hits",
       .title = "Least hits",
       .help = "Without the gate, a point is kept if this many scans have a return in its voxel.",
       .type = ValueType::kInteger,
       .unit = "scans",
       .range = {1, kMaxScans},
       .usual = {1, 30},
       .default_text = "auto",
       .affects = Affects::kDecision,
       .main = true},
      {.name = "visibility",
       .title = "Visibility gate",
       .help = "Holds a miss against a voxel only when the scan saw through it. Automatically on for a sequence, "
               "unless min_hits is given for a fixed sensor.",
       .type = ValueType::kBoolean,
       .default_text = "auto",
       .main = true},
      {.name = "visibility_fraction",
       .title = "Share that must hit",
       .help = "With the gate, the share of the scans that observed a voxel which must have a return in it.",
       .range = {0, 1},
       .usual = {0, 1},
       .default_text = "auto",
       .affects = Affects::kDecision,
       .main = true},
      {.name = "gate_min_hits",
       .title = "Least hits with the gate",
       .help = "Takes the place of min_hits when the gate is on, unless it is none.",
       .type = ValueType::kInteger,
       .unit = "scans",
       .range = {1, kMaxScans},
       .usual = {1, 10},
       .default_text = "auto",
       .accepts_unset = true,
       .affects = Affects::kDecision},
      {.name = "visibility_h_res",
       .title = "Gate's pixel width",
       .help = "The azimuth that a pixel of the gate's range image spans.",
       .unit = "°",
       .range = {0.1, 90},
       .usual = {0.1, 4},
       .default_text = "auto"},
      {.name = "visibility_v_res",
       .title = "Gate's pixel height",
       .help = "The elevation that a pixel of the gate's range image spans.",
       .unit = "°",
       .range = {0.1, 90},
       .usual = {0.1, 4},
       .default_text = "auto"},
      {.name = "visibility_look_below",
       .title = "Gate's look below",
       .help = "A pixel of the gate also counts the next return below it within this angle.",
       .unit = "°",
       .range = {0, 90},
       .usual = {0, 6},
       .default_text = "auto"},
      {.name = "visibility_margin",
       .title = "Gate's range margin",
       .help = "A return must lie this far beyond a voxel's centre to see through it.",
       .unit = "m",
       .range = {0, 100},
       .usual = {0.05, 2},
       .default_text = "auto"},
      {.name = "visibility_range_limit",
       .title = "Gate's range limit",
       .help = "A scan sees through voxels only within this distance.",
       .unit = "m",
       .range = {1, 1e5},
       .usual = {10, 200},
       .default_text = "auto",
       .accepts_unset = true},
      {.name = "window_size",
       .title = "Window",
       .help = "How many of the latest scans are counted, the new one included.",
       .type = ValueType::kInteger,
       .unit = "scans",
       .range = {1, 10'000},
       .usual = {2, 30},
       .default_text = "5",
       .main = true,
       .modes = {Mode::kOnline}},
      {.name = "keep_warm_up",
       .title = "Keep the first scans",
       .help = "Passes the first scans unchanged, when no voxel can have enough hits yet.",
       .type = ValueType::kBoolean,
       .default_text = "true",
       .affects = Affects::kDecision,
       .modes = {Mode::kOnline}},
  };
}

}  // namespace

Method temporal_method() {
  return with_return_limits({
      .name = "temporal",
      .title = "Temporal",
      .summary = "Keeps the points whose voxel is occupied scan after scan, and removes those that come and go.",
      .needs = {Need::kPoses},
      .modes = {Mode::kSequence, Mode::kOnline},
      .presets = {{.name = "reference",
                   .help = "The settings of dynamic-object-removal.",
                   .values = {{"voxel_size", "0.1"},
                              {"min_hits", "3"},
                              {"visibility", "false"},
                              {"visibility_fraction", "0.5"},
                              {"gate_min_hits", "none"},
                              {"visibility_h_res", "0.4"},
                              {"visibility_v_res", "1"},
                              {"visibility_look_below", "0"},
                              {"visibility_margin", "0.5"},
                              {"visibility_range_limit", "none"},
                              {"keep_warm_up", "false"}}}},
      .parameters = temporal_parameters(),
      .surveys_all = true,
      .choose = choose_for_temporal,
      .gatherer = [](const Settings& settings,
                     const Inputs& inputs) { return temporal_gatherer(temporal_config(settings), inputs); },
      .online_gatherer =
          [](const Settings& settings, ThreadPool& pool) {
            return online_temporal_gatherer(temporal_config(settings), settings.count("window_size"), pool);
          },
      .rule = make<Rule, TemporalRule>,
      .why_nothing = [](const Settings& settings, const DataProfile& data) -> std::string {
        if (data.scans < 3) return std::format("it compares scans, and the input has only {}", data.scans);
        if (!settings.flag("visibility") && least_hits(settings) == 1)
          return "min_hits is 1, which a point's own scan satisfies";
        return "nothing moved farther than a voxel while the sensor watched";
      },
      .why_too_much = [](const Settings& settings, const DataProfile& data) -> std::string {
        const double scans_counted =
            std::min(static_cast<double>(data.scans), settings.optional("window_size").value_or(kMaxScans));
        if (static_cast<double>(least_hits(settings)) > scans_counted)
          return std::format("a voxel needs hits from {}, and only {} are counted",
                             counted(least_hits(settings), "scan"), scans_counted);
        if (data.sensor_moves() && least_hits(settings) > 1)
          return "a moving sensor seldom hits the same voxel again: use the visibility gate with gate_min_hits 1, or "
                 "larger voxels";
        return poses_suspected(data);
      },
      .remark =
          [](const Settings& settings) {
            const std::size_t scans = warm_up_scans(settings);
            return scans == 0 ? "" : std::format("The first {} passed unchanged, as warm-up.", counted(scans, "scan"));
          },
  });
}

}  // namespace stillmap

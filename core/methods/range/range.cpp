#include "core/methods/range/range.h"

#include "core/methods/common/believed_returns.h"
#include "core/methods/common/combine.h"
#include "core/methods/common/vote_threshold.h"
#include "core/methods/common/wording.h"
#include "core/methods/range/ground_floor.h"
#include "core/methods/range/range_evidence.h"

namespace stillmap {
namespace {

RangeConfig range_config(const Settings& settings) {
  RangeConfig config{
      .resolutions = {{.horizontal = settings.number("h_res"), .vertical = settings.number("v_res")}},
      .margin = static_cast<float>(settings.number("range_margin")),
      .range_limit = settings.optional("range_limit").value_or(std::numeric_limits<double>::infinity()),
      .min_returns = static_cast<std::size_t>(settings.optional("min_query_points_per_pixel").value_or(1)),
      .look_below = settings.number("look_below"),
      .limits = return_limits(settings)};
  if (const double voxel = settings.optional("range_voxel").value_or(0); voxel >= 0.01) config.voxel = voxel;
  if (auto listed = settings.optional<std::vector<Resolution>>("resolutions")) {
    std::iter_swap(listed->begin(),
                   std::ranges::min_element(*listed, {}, [](Resolution r) { return r.horizontal * r.vertical; }));
    config.resolutions = *listed;
  }
  return config;
}

/// With one view, in single and online mode, its one vote decides.
class RangeRule : public Rule {
 public:
  RangeRule(const Settings& settings, std::size_t scans)
      : threshold_(settings.optional("see_through_fraction").value_or(0),
                   static_cast<std::size_t>(settings.optional("min_see_through").value_or(1)), scans),
        max_surface_hits_(static_cast<Count>(settings.optional("max_surface_hits").value_or(kMaxScans))),
        one_view_(settings.mode() != Mode::kSequence) {}

  void decide(const Evidence& evidence, std::size_t first, std::span<Label> labels) const override {
    const Count* const seen_through = evidence[kSeenThrough] + first;
    const Count* const surface_hits = evidence[kSurfaceHits] + first;
    threshold_.decide(
        seen_through, [=](std::size_t i) { return static_cast<Count>(seen_through[i] + surface_hits[i]); }, labels);
    if (max_surface_hits_ == kMaxScans) return;
    std::ranges::transform(
        labels, std::span(surface_hits, labels.size()), labels.begin(),
        [most = max_surface_hits_](Label label, Count hits) { return hits <= most ? label : Label::kKept; });
  }

  [[nodiscard]] std::vector<std::string> reasons(const Evidence& evidence, std::size_t point) const override {
    const Count through = evidence[kSeenThrough][point], hits = evidence[kSurfaceHits][point];
    if (through + hits == 0) return {"No scan had a clear view of the place where it lies."};
    if (one_view_)
      return {through > 0 ? "The return in its direction lies well beyond it."
                          : "The return in its direction lies at the same range."};
    std::vector reasons{std::format("{} saw through it and {} saw a surface there. Removal needs {} to see through it.",
                                    counted(through, "scan"), hits, threshold_.needed()[through + hits])};
    if (hits > max_surface_hits_)
      reasons.push_back(
          std::format("More than {} saw a surface there, which keeps it.", counted(max_surface_hits_, "scan")));
    return reasons;
  }

 private:
  VoteThreshold threshold_;
  Count max_surface_hits_;
  bool one_view_;
};

void choose_for_range(Settings& settings, const DataProfile& data) {
  const ImageChoice image = suitable_image(data.sensor);
  settings.choose("h_res", image.pixel.horizontal);
  settings.choose("v_res", image.pixel.vertical);
  // Online, several scans are drawn together and fill the gaps between beams, and drift has had no time to build up.
  const bool online = settings.mode() == Mode::kOnline;
  settings.choose("look_below", online ? 0 : image.look_below);
  settings.choose("range_margin", std::max(0.5, online ? 0 : data.misfit));
  settings.choose("range_limit", image.range_limit);
  // Voxels save time only where many scans share them. They blur a room, and a fixed sensor's rays, which repeat
  // exactly. A separate map has usually been thinned already.
  const bool is_long_drive = data.scans >= 64 && data.travel >= 10 && data.sensor.reach >= 30;
  settings.choose("range_voxel", is_long_drive && !data.has_separate_map ? 0.1 : 0);

  // A point's own scan sees a surface there, so of two scans only one can see through it.
  const bool pair = data.scans <= 2;
  const double fraction = data.poses_drift() ? 0.75 : 0.65;
  settings.choose("min_see_through", pair ? 1 : 2);
  settings.choose("see_through_fraction",
                  settings.optional("max_surface_hits") ? 0 : std::min(fraction, pair ? 0.5 : 1));
}

std::vector<Parameter> range_parameters() {
  const Modes sequence{Mode::kSequence};
  return {
      {.name = "see_through_fraction",
       .title = "Share that must see through",
       .help = "Of the scans that saw a point or saw through it, the share that must have seen through it. "
               "Automatically 0 when max_surface_hits is set.",
       .range = {0, 1},
       .usual = {0, 1},
       .default_text = "auto",
       .affects = Affects::kDecision,
       .main = true,
       .modes = sequence},
      {.name = "min_see_through",
       .title = "Least see-through votes",
       .help = "The fewest scans that must see through a point.",
       .type = ValueType::kInteger,
       .unit = "scans",
       .range = {0, kMaxScans},
       .usual = {1, 30},
       .default_text = "auto",
       .affects = Affects::kDecision,
       .main = true,
       .modes = sequence},
      {.name = "range_margin",
       .title = "Range margin",
       .help = "A return must lie this far beyond a point to see through it; one within this distance is a surface "
               "hit. Automatically 0.5 m, or more if the poses drift.",
       .unit = "m",
       .range = {0, 100},
       .usual = {0.05, 2},
       .default_text = "auto",
       .main = true},
      {.name = "max_surface_hits",
       .title = "Most surface hits",
       .help = "A point is kept if more scans than this saw a surface there.",
       .type = ValueType::kInteger,
       .unit = "scans",
       .range = {0, kMaxScans},
       .usual = {0, 50},
       .default_text = "none",
       .accepts_unset = true,
       .affects = Affects::kDecision,
       .modes = sequence},
      {.name = "h_res",
       .title = "Pixel width",
       .help = "The azimuth that a pixel spans. Automatically a few of the sensor's steps.",
       .unit = "°",
       .range = {0.1, 90},
       .usual = {0.1, 4},
       .default_text = "auto"},
      {.name = "v_res",
       .title = "Pixel height",
       .help = "The elevation that a pixel spans. Automatically follows the gap between beams.",
       .unit = "°",
       .range = {0.1, 90},
       .usual = {0.1, 4},
       .default_text = "auto"},
      {.name = "look_below",
       .title = "Look below",
       .help = "A pixel also counts the next return below it within this angle, so that grazing beams do not see "
               "through the ground.",
       .unit = "°",
       .range = {0, 90},
       .usual = {0, 6},
       .default_text = "auto"},
      {.name = "resolutions",
       .title = "Consensus of resolutions",
       .help = "Pixel sizes, in place of h_res and v_res, that must each give enough see-through votes. Surface hits "
               "come from the finest.",
       .type = ValueType::kResolutions,
       .unit = "°",
       .range = {0.1, 90},
       .usual = {0.1, 4},
       .default_text = "none",
       .accepts_unset = true,
       .modes = sequence},
      {.name = "range_limit",
       .title = "Range limit",
       .help = "A scan judges only points within this distance. Automatically the sensor's usual reach.",
       .unit = "m",
       .range = {1, 1e5},
       .usual = {10, 200},
       .default_text = "auto",
       .accepts_unset = true},
      {.name = "range_voxel",
       .title = "Voxel judged",
       .help =
           "Judges the centres of voxels this wide in place of the map's points, which is faster; under 0.01 m, "
           "it judges the points. Automatically 0.1 m for a drive outdoors of 64 scans or more with no separate map.",
       .unit = "m",
       .range = {0, 2},
       .usual = {0, 0.3},
       .default_text = "auto",
       .modes = sequence},
      {.name = "ground_z",
       .title = "Ground height",
       .help = "Points at or below this height in the map frame are kept.",
       .unit = "m",
       .range = {-1e5, 1e5},
       .usual = {-5, 5},
       .default_text = "none",
       .accepts_unset = true,
       .modes = sequence},
      {.name = "min_query_points_per_pixel",
       .title = "Least returns in a pixel",
       .help = "A pixel with fewer returns than this sees through nothing.",
       .type = ValueType::kInteger,
       .range = {0, 1000},
       .usual = {1, 10},
       .default_text = "1",
       .modes = {Mode::kSingle, Mode::kOnline}},
      {.name = "window_size",
       .title = "Window",
       .help = "How many earlier scans judge each new one.",
       .type = ValueType::kInteger,
       .unit = "scans",
       .range = {1, 1000},
       .usual = {1, 20},
       .default_text = "5",
       .main = true,
       .modes = {Mode::kOnline}},
  };
}

}  // namespace

ImageChoice suitable_image(const SensorProfile& sensor) {
  // A pixel spans a few returns across, so that a dropout opens no hole. Looking below reaches past a lost beam.
  return {.pixel = {.horizontal = std::max(0.6, 2.5 * sensor.azimuth_step),
                    .vertical = std::max(0.5, 0.4 * sensor.beam_gap)},
          .look_below = 3 * sensor.beam_gap,
          .range_limit = std::ceil(sensor.reach / 10) * 10};
}

Method range_method() {
  return with_return_limits({
      .name = "range",
      .title = "Range",
      .summary = "Removes the points that other scans saw through: their laser went past the place and hit something "
                 "behind it.",
      .needs = {Need::kPoses},
      .modes = {Mode::kSequence, Mode::kSingle, Mode::kOnline},
      .presets = {{.name = "reference",
                   .help = "The settings of dynamic-object-removal.",
                   .values = {{"h_res", "1", {Mode::kSequence}},
                              {"h_res", "0.4", {Mode::kSingle, Mode::kOnline}},
                              {"v_res", "1"},
                              {"range_margin", "0.5"},
                              {"min_see_through", "2"},
                              {"see_through_fraction", "0"},
                              {"max_surface_hits", "2"},
                              {"look_below", "0"},
                              {"range_voxel", "0", {Mode::kSequence}},
                              {"range_limit", "none"}}}},
      .parameters = range_parameters(),
      .choose = choose_for_range,
      .gatherer =
          [](const Settings& settings, const Inputs& inputs) {
            auto ranges = range_gatherer(range_config(settings), inputs);
            const auto ground_z = settings.optional("ground_z");
            return ground_z ? gather_both(std::move(ranges), ground_floor_gatherer(*ground_z, inputs))
                            : std::move(ranges);
          },
      .online_gatherer =
          [](const Settings& settings, ThreadPool& pool) {
            return online_range_gatherer(range_config(settings), settings.count("window_size"), pool);
          },
      .rule =
          [](const Settings& settings, std::size_t scans) {
            auto votes = make<Rule, RangeRule, const Settings&>(settings, scans);
            const auto ground_z = settings.optional("ground_z");
            return ground_z ? remove_if_both(std::move(votes), ground_floor_rule(*ground_z)) : std::move(votes);
          },
      .why_nothing = [](const Settings& settings, const DataProfile& data) -> std::string {
        if (settings.optional("ground_z"))
          return "ground_z, a height in the map frame, lies above everything that moved";
        if (settings.mode() == Mode::kSequence)
          return too_few_votes(data, settings.count("min_see_through"), "min_see_through");
        return "nothing stood in space that was seen to be free, or the sensor's origin is wrong";
      },
      .why_too_much =
          [](const Settings& settings, const DataProfile& data) {
            if (std::max(settings.number("v_res"), settings.number("look_below")) >= 2 * data.sensor.beam_gap)
              return poses_suspected(data);
            return std::format("beams {:.2f}° apart seem to see through the ground: raise look_below or v_res",
                               data.sensor.beam_gap);
          },
  });
}

}  // namespace stillmap

#include "core/methods/range_scan_ratio/range_scan_ratio.h"

#include "core/methods/common/combine.h"
#include "core/methods/common/wording.h"
#include "core/methods/range/range.h"
#include "core/methods/scan_ratio/scan_ratio.h"

namespace stillmap {
namespace {

const Method& range() {
  static const Method method = range_method();
  return method;
}

std::vector<Parameter> range_scan_ratio_parameters() {
  std::vector<Parameter> both = scan_ratio_part::parameters("");
  std::ranges::copy_if(range().parameters, std::back_inserter(both),
                       [](const Parameter& parameter) { return includes(parameter.modes, Mode::kSequence); });
  for (Parameter& parameter : both) parameter.main = parameter.main && parameter.affects == Affects::kDecision;
  return both;
}

Preset reference() {
  Preset preset = range().presets.front();
  std::ranges::copy(scan_ratio_part::reference_values(""), std::back_inserter(preset.values));
  preset.values.insert(preset.values.end(),
                       {{"h_res", "2.5"}, {"v_res", "2.5"}, {"min_see_through", "3"}, {"max_surface_hits", "5"}});
  return preset;
}

}  // namespace

Method range_scan_ratio_method() {
  return {
      .name = "range-scan-ratio",
      .title = "Range and scan ratio",
      .summary =
          "Removes only the points that both range and scan ratio remove, which spares more of a sparse sensor's map.",
      .needs = {Need::kPoses},
      .modes = {Mode::kSequence},
      .presets = {reference()},
      .parameters = range_scan_ratio_parameters(),
      .surveys_all = true,
      .choose =
          [](Settings& settings, const DataProfile& data) {
            // Range vetoes the walls that scan-ratio would take for bare ground, so that can be bolder than alone.
            settings.choose("from_ground", 0);
            settings.choose("votes_fraction", data.sensor_moves() ? 0.3 : 0.15);
            scan_ratio_part::choose(settings, data, "");
            range().choose(settings, data);
          },
      .gatherer =
          [](const Settings& settings, const Inputs& inputs) {
            return gather_both(scan_ratio_part::gatherer(settings, inputs, ""), range().gatherer(settings, inputs));
          },
      .rule =
          [](const Settings& settings, std::size_t scans) {
            return remove_if_both(range().rule(settings, scans), scan_ratio_part::rule(settings, scans, ""));
          },
      .why_nothing = range().why_nothing,
      .why_too_much = blame_poses,
  };
}

}  // namespace stillmap

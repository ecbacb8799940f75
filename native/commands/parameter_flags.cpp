#include "native/commands/parameter_flags.h"

#include <algorithm>

#include "native/host/terminal.h"

namespace stillmap::cli {

std::vector<ParameterFlag> reference_flags() {
  const Names both{"range_scan_ratio"};
  const Names range{"range", "range_scan_ratio"};
  const Names scan_ratio{"scan_ratio", "range_scan_ratio"};
  std::vector<ParameterFlag> flags{
      {"--box-margin", "margin", {"box"}, 3},
      {"--min-size", "min_size", {"box"}},
      {"--range-margin", "range_margin", range},
      {"--range-h-res", "h_res", range},
      {"--range-v-res", "v_res", range},
      {"--range-min-see-through", "min_see_through", both},
      {"--range-max-surface-hits", "max_surface_hits", both},
      {"--range-ground-z", "ground_z", both},
      {"--range-resolutions", "resolutions", both, -1},
      {"--scan-ratio-threshold", "scan_ratio_threshold", scan_ratio},
      {"--scan-ratio-min-map-height", "min_map_height", scan_ratio},
      {"--scan-ratio-ground-margin", "ground_margin", scan_ratio},
      {"--scan-ratio-rings", "n_rings", both},
      {"--scan-ratio-sectors", "n_sectors", both},
      {"--scan-ratio-max-range", "max_range", both},
      {"--scan-ratio-min-votes", "min_votes", both},
      {"--scan-ratio-votes-fraction", "votes_fraction", both},
      {"--scan-ratio-votes-floor", "votes_floor", both},
  };
  for (const std::string_view parameter :
       words("min_range max_range free_voxel free_step free_carve_margin free_ground_margin free_votes_fraction "
             "free_votes_floor void_voxel void_step void_hit_inflation void_min_scans sr_votes_fraction sr_votes_floor "
             "n_rings n_sectors sr_max_range scan_ratio_threshold min_map_height sr_ground_margin")) {
    flags.push_back({std::format("--fusion-{}", parameter), std::string(parameter), {"fusion"}});
    std::ranges::replace(flags.back().flag, '_', '-');
  }
  return flags;
}

std::vector<ParameterFlag> live_flags() {
  const Names temporal{"temporal"};
  return {{"--box-margin", "margin", {"box"}, 3},
          {"--min-size", "min_size", {"box"}},
          {"--voxel-size", "voxel_size", {"temporal", "gdg"}},
          {"--temporal-window", "window_size", temporal},
          {"--temporal-min-hits", "min_hits", temporal},
          {"--temporal-visibility-h-res", "visibility_h_res", temporal},
          {"--temporal-visibility-v-res", "visibility_v_res", temporal},
          {"--temporal-visibility-margin", "visibility_margin", temporal},
          {"--temporal-visibility-fraction", "visibility_fraction", temporal},
          {"--temporal-visibility-min-hits", "gate_min_hits", temporal},
          {"--range-window", "window_size", {"range"}},
          {"--range-margin", "range_margin", {"range"}},
          {"--range-h-res", "h_res", {"range"}},
          {"--range-v-res", "v_res", {"range"}}};
}

void add_flag_values(Request& request, const std::vector<ParameterFlag>& flags, const FlagValues& values, bool quiet) {
  for (const ParameterFlag& flag : flags) {
    const auto given = values.find(flag.flag);
    if (given == values.end() || given->second.empty()) continue;
    if (std::ranges::contains(flag.algorithms, request.method)) {
      request.values.emplace_back(flag.parameter, join(given->second, ","));
    } else if (!quiet) {
      warn({std::format("{} has no effect on {}.", flag.flag, request.method)});
    }
  }
}

}  // namespace stillmap::cli

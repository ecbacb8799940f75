#include "core/methods/gdg/gdg.h"

#include "core/base/error.h"
#include "core/methods/common/believed_returns.h"
#include "core/methods/common/wording.h"
#include "core/methods/gdg/filter.h"
#include "core/methods/gdg/gatherers.h"
#include "core/methods/gdg/parameters.h"

namespace stillmap {
namespace gdg {

Config read_config(const Settings& settings) {
  const Grid grid{.voxel_size = settings.number("voxel_size"), .cell_size = settings.number("cell_size")};
  if (grid.cell_size <= grid.voxel_size) {
    throw UsageError(
        std::format("cell_size must exceed voxel_size, but they are {} and {}.", grid.cell_size, grid.voxel_size));
  }
  const auto count_or = [&](std::string_view name, double otherwise) {
    return static_cast<std::size_t>(settings.optional(name).value_or(otherwise));
  };
  const char* const end = settings.mode() == Mode::kOnline ? "warm_up_frames" : "background_to";
  return {.build = {.grid = grid,
                    .frames = {.begin = count_or("background_from", 0), .end = count_or(end, 1e9)},
                    .max_frames = count_or("background_frames", 1e9),
                    .persistence = settings.number("persistence"),
                    .time_weight = settings.number("time_weight"),
                    .level = settings.flag("level"),
                    .align_sensors = settings.flag("align_sensors"),
                    .limits = return_limits(settings)},
          .classify = {.th_points = settings.number("th_points"),
                       .th_density = settings.number("th_density"),
                       .near_ground_density = settings.optional("near_ground_density"),
                       .sigma_min = settings.number("sigma_min"),
                       .far_height = settings.flag("far_height"),
                       .radius = settings.number("radius"),
                       .neighbors = settings.count("neighbors")},
          .watch = {.update = settings.flag("update"),
                    .report_persistent = settings.flag("report_persistent"),
                    .absorb_persistent = settings.flag("absorb_persistent"),
                    .persistent_frames = settings.count("persistent_frames"),
                    .health = settings.flag("health")}};
}

namespace {

class ForegroundRule : public Rule {
 public:
  ForegroundRule(const Settings& settings, std::size_t) : config_(read_config(settings).classify) {}

  void decide(const Evidence& evidence, std::size_t first, std::span<Label> labels) const override {
    std::ranges::transform(std::span(evidence[kVerdict] + first, labels.size()),
                           std::span(evidence[kNeighbours] + first, labels.size()), labels.begin(),
                           [needed = static_cast<Count>(config_.neighbors)](Count verdict, Count neighbours) {
                             return removed_if(says_foreground(static_cast<Verdict>(verdict)) && neighbours >= needed);
                           });
  }

  [[nodiscard]] std::vector<std::string> reasons(const Evidence& evidence, std::size_t point) const override {
    const auto verdict = static_cast<Verdict>(evidence[kVerdict][point]);
    if (!says_foreground(verdict)) return {std::format("It {}, so it is kept.", finding_of(verdict))};
    const Count neighbours = evidence[kNeighbours][point];
    return {std::format("It {}, so it is foreground.", finding_of(verdict)),
            neighbours >= config_.neighbors
                ? std::format("At least {} other foreground points lie within {} m, so it is no outlier.",
                              config_.neighbors, config_.radius)
                : std::format(
                      "It has only {} of the {} foreground neighbours needed within {} m, so it is kept as an outlier.",
                      neighbours, config_.neighbors, config_.radius)};
  }

 private:
  ClassifyConfig config_;
};

SavedValues saved_values(const ModelFile& file) {
  SavedValues saved{.values = decode_model(file.content, file.path).parameters};
  for (const Parameter& parameter : build_parameters()) saved.fixed.push_back(parameter.name);
  return saved;
}

Background describe_model(std::span<const std::uint8_t> file) {
  const Model model = decode_model(file, "The model");
  Background background{.cell_size = model.grid.cell_size,
                        .origin = model.map_position(0, 0),
                        .axes = model.sensors.front().placement.linear().transpose()};
  for (const auto& [key, cell] : model.cells) {
    const Eigen::Vector3f position = (model.map_position(key, cell.mean) - background.origin).cast<float>();
    background.positions.append_range(position);
    background.means.push_back(cell.mean);
    background.deviations.push_back(cell.deviation);
    background.voxels.push_back(cell.voxels);
  }
  return background;
}

}  // namespace
}  // namespace gdg

Method gdg_method() {
  std::vector<Parameter> parameters = gdg::use_parameters();
  std::ranges::copy(gdg::build_parameters(), std::back_inserter(parameters));
  return with_return_limits({
      .name = "gdg",
      .title = "GDG",
      .summary = "For a fixed sensor: learns a Gaussian of background heights for each cell of the ground, and removes "
                 "what does not fit it.",
      .needs = {Need::kFixedSensor},
      .modes = {Mode::kSequence, Mode::kOnline},
      .presets = gdg::presets(),
      .parameters = parameters,
      .gatherer = gdg::gatherer,
      .online_gatherer = gdg::online_gatherer,
      .rule = make<Rule, gdg::ForegroundRule>,
      .why_nothing = [](const Settings& settings, const DataProfile& data) -> std::string {
        if (settings.model) return "nothing differs from the saved background";
        if (static_cast<double>(data.scans) <= settings.optional("warm_up_frames").value_or(0))
          return "every scan came during the warm-up";
        if (settings.number("persistence") == 0)
          return "the background was learned with the traffic in it: choose empty frames with background_to, or raise "
                 "persistence";
        return data.scans < 3
                   ? std::format("it learns the background from many scans, and the input has only {}", data.scans)
                   : "nothing moved while the sensor watched";
      },
      .why_too_much = [](const Settings& settings, const DataProfile&) -> std::string {
        return settings.model ? "the saved model is of another place, or the sensor has moved since"
                              : "the sensor moved, or the background was learned from too few frames";
      },
      .remark =
          [](const Settings& settings) {
            const auto frames = settings.model ? std::nullopt : settings.optional("warm_up_frames");
            return frames ? std::format("The first {} frames passed unchanged, as warm-up.", *frames) : "";
          },
      .model =
          ModelSupport{.build = gdg::model_file, .saved_values = gdg::saved_values, .describe = gdg::describe_model},
  });
}

}  // namespace stillmap

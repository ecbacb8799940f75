#include "wasm/bindings/arguments.h"

#include <limits>

#include "core/base/error.h"

namespace stillmap::bindings {
namespace {

Label to_label(const Json& json) {
  if (json == "kept") return Label::kKept;
  if (json == "removed") return Label::kRemoved;
  throw UsageError("Points are kept or removed, not " + json.dump() + ".");
}

IndexRange to_range(const Json& json) { return {.begin = to_index(json.at(0)), .end = to_index(json.at(1))}; }

Mode to_mode(const Json& json) {
  if (json == "sequence") return Mode::kSequence;
  if (json == "single") return Mode::kSingle;
  if (json == "online") return Mode::kOnline;
  throw UsageError("The mode must be sequence, single or online, not " + json.dump() + ".");
}

Vector3 to_vector(const Json& json) { return Vector3(json.get<std::array<double, 3>>().data()); }

/// From a list of pairs of a scan and its boxes.
BoxEdits to_box_edits(const Json& json) {
  BoxEdits edits;
  for (const Json& edit : json) edits[to_index(edit.at(0))] = to_boxes(edit.at(1));
  return edits;
}

Shading to_shading(const Json& json) {
  if (json == "intensity") return Shading::kIntensity;
  if (json == "time") return Shading::kTime;
  throw UsageError("Points are shaded by intensity or time, not " + json.dump() + ".");
}

}  // namespace

std::size_t to_index(const Json& json) {
  if (!json.is_number_unsigned() || json.get<std::uint64_t>() > std::numeric_limits<std::size_t>::max()) {
    throw UsageError(json.dump() + " is not an index or a count.");
  }
  return json.get<std::size_t>();
}

std::vector<Box> to_boxes(const Json& json) {
  std::vector<Box> boxes;
  for (const Json& box : json) {
    boxes.push_back({.center = to_vector(box.at("center")),
                     .size = to_vector(box.at("size")),
                     .yaw = box.value("yaw", 0.0),
                     .label = box.value("label", ""),
                     .track = box.value("track", "")});
  }
  return boxes;
}

Request to_request(const Json& json) {
  Request request{.method = json.value("method", ""), .presets = json.value("presets", std::vector<std::string>())};
  if (json.contains("mode")) request.mode = to_mode(json["mode"]);
  for (const auto& [name, text] : json.at("values").items()) request.values.emplace_back(name, text);
  return request;
}

Recipe to_recipe(const Json& json) {
  Recipe recipe{.join = json.at("join") == "or" ? Recipe::Join::kOr : Recipe::Join::kAnd};
  for (const Json& part : json.at("parts"))
    recipe.parts.push_back({.request = to_request(part), .boxes = to_box_edits(part.at("boxes"))});
  if (recipe.parts.empty()) throw UsageError("AND and OR need at least one request.");
  return recipe;
}

Colouring to_colouring(const Json& json) {
  Colouring colouring{.truth = json.value("truth", false)};
  for (const Json& recipe : json.at("runs")) colouring.recipes.push_back(to_recipe(recipe));
  if (json.contains("shade")) colouring.shading = to_shading(json["shade"]);
  return colouring;
}

std::vector<FileEntry> to_files(const Json& json) {
  std::vector<FileEntry> files;
  for (const Json& file : json) files.push_back({.path = file.at("path"), .size = file.at("size")});
  return files;
}

OpenOptions to_open_options(const Json& json) {
  OpenOptions options{.poses = json.value("poses", ""), .boxes = json.value("boxes", ""), .map = json.value("map", "")};
  options.layout = json.value("layout", "");
  options.sequence = json.value("sequence", "");
  options.point_frame = json.value("point_frame", "");
  options.pose_format = json.value("pose_format", "");
  options.calibration = json.value("calibration", "");
  options.truth = json.value("truth", "");
  options.hand_picked = json.at("hand_picked");
  options.max_points = to_index(json.at("max_points"));
  options.pose_options = {.reading = json.value("pose_reading", "auto"),
                          .refine = parse_refine(json.value("refine", "auto")),
                          .shows_refined = true,
                          .exports_refined = json.value("export_refined", false)};
  if (json.contains("frames")) options.frames = to_range(json["frames"]);
  if (json.contains("every")) options.every = to_index(json["every"]);
  return options;
}

SampleQuery to_sample_query(const Json& json) {
  SampleQuery query{.budget = to_index(json.at("budget"))};
  if (json.contains("camera")) query.view_projection.emplace(json["camera"].get<std::array<double, 16>>().data());
  if (json.contains("scans")) query.scans = to_range(json["scans"]);
  if (json.contains("only")) query.only = to_label(json["only"]);
  return query;
}

ExportRequest to_export_request(const Json& json) {
  // JSON has null for NaN and infinity, which are refused like any other bad size.
  const Json voxel = json.value("voxel", Json(0));
  return {.content = json.value("content", "map"),
          .wanted = to_label(json.value("points", "kept")),
          .extension = json.value("format", ""),
          .voxel = voxel.is_number() ? voxel.get<double>() : std::numeric_limits<double>::quiet_NaN()};
}

ScanImageQuery to_image_query(const Json& json) {
  ScanImageQuery query{
      .scan = to_index(json.at("scan")), .width = to_index(json.at("width")), .height = to_index(json.at("height"))};
  if (json.contains("mark")) query.mark = to_vector(json["mark"]);
  return query;
}

}  // namespace stillmap::bindings

// What the WebAssembly module exports; wasm/src/worker/core.ts gives the types. Each call returns a job.
#include <emscripten/bind.h>

#include "core/cloud/coordinates.h"
#include "core/methods/registry.h"
#include "core/session/opening/side_files.h"
#include "core/session/poses/posed_scene.h"
#include "core/session/simulation.h"
#include "core/sim/options.h"
#include "core/workspace/boxed_scene.h"
#include "core/workspace/description.h"
#include "wasm/bindings/arguments.h"
#include "wasm/bindings/job.h"

namespace stillmap::bindings {
namespace {

// A job shares its workspace, so that it can finish after the scene has been replaced.
using Shared = std::shared_ptr<Workspace>;

val with_colours(const Json& json, const Colours& colours) {
  val object = to_object(json);
  object.set("flags", to_typed_array(colours.flags));
  object.set("truth", to_typed_array(colours.truth));
  object.set("shades", to_typed_array(colours.shades));
  object.set("shade_range", to_object(colours.shade_range));
  return object;
}

Task<val> catalogue() {
  co_return to_object({{"methods", describe_methods()},
                       {"simulator", describe_simulator()},
                       {"export_formats", describe_export_formats()}});
}

Task<val> check_request(val asked) {
  const Request request = to_request(to_json(asked));
  const Settings settings = make_settings(find_method(request.method), request.mode.value_or(Mode::kSequence), request);
  co_return to_object(settings.to_json());
}

Task<val> check_simulation(val options) { co_return to_object(sim::to_json(sim::parse_options(to_json(options)))); }

Task<val> simulate(ThreadPool* pool, val options) {
  co_await write_simulation(to_json(options), *pool);
  co_return val::undefined();
}

Task<val> open_workspace(ThreadPool* pool, val files, val options, std::size_t evidence_bytes) {
  auto scene = co_await open_posed_scene(to_files(to_json(files)), to_open_options(to_json(options)), *pool);
  co_return val(std::make_shared<Workspace>(std::move(scene), *pool, evidence_bytes));
}

Task<val> describe_files(val files, val options) {
  co_return to_object(co_await describe_side_files(to_files(to_json(files)), to_open_options(to_json(options))));
}

Task<val> describe(Shared workspace) { co_return to_object(describe_for_viewing(workspace->scene())); }

Task<val> boxes(Shared workspace) { co_return to_object(describe_boxes(workspace->scene())); }

Task<val> run(Shared workspace, val recipe) {
  const auto result = co_await workspace->run(to_recipe(to_json(recipe)));
  val object = to_object({{"summary", result->summary}});
  object.set("labels",
             to_typed_array(reinterpret_cast<const std::uint8_t*>(result->labels.data()), result->labels.size()));
  object.set("removed_per_scan", to_typed_array(result->removed_per_scan));
  object.set("missed_per_scan", to_typed_array(result->missed_per_scan));
  object.set("wrong_per_scan", to_typed_array(result->wrong_per_scan));
  co_return object;
}

Task<val> summarise(Shared workspace, val recipe) {
  co_return to_object(co_await workspace->summarise(to_recipe(to_json(recipe))));
}

Task<val> assess(Shared workspace, val recipe) {
  co_return to_object(co_await workspace->assess(to_recipe(to_json(recipe))));
}

Task<val> explain(Shared workspace, val recipe, val point) {
  co_return to_object(co_await workspace->explain(to_recipe(to_json(recipe)), to_index(to_json(point))));
}

Task<val> save_model(Shared workspace, val request) {
  co_return to_typed_array(co_await workspace->save_model(to_request(to_json(request))));
}

Task<val> background(Shared workspace, val request) {
  const Background cells = co_await workspace->background(to_request(to_json(request)));
  Json axes = Json::array();
  for (const auto axis : cells.axes.colwise()) axes.push_back(coordinates(axis));
  val object = to_object({{"cell_size", cells.cell_size}, {"origin", coordinates(cells.origin)}, {"axes", axes}});
  object.set("positions", to_typed_array(cells.positions));
  object.set("means", to_typed_array(cells.means));
  object.set("deviations", to_typed_array(cells.deviations));
  object.set("voxels", to_typed_array(cells.voxels));
  co_return object;
}

Task<val> score(Shared workspace, val labels) { co_return to_object(co_await workspace->score(copy_bytes(labels))); }

Task<val> plan_export(Shared workspace, val request) {
  co_return to_object(workspace->plan_export(to_export_request(to_json(request))));
}

Task<val> export_files(Shared workspace, val labels, val request) {
  co_return to_object(co_await workspace->export_files(copy_bytes(labels), to_export_request(to_json(request))));
}

Task<val> sample(Shared workspace, val asked) {
  const Json query = to_json(asked);
  const auto [points, colours] = co_await workspace->sample(to_sample_query(query), to_colouring(query));
  val object = with_colours({{"origin", coordinates(points.origin)},
                             {"removed", points.removed},
                             {"candidates", points.candidates},
                             {"spacing", points.spacing}},
                            colours);
  object.set("positions", to_typed_array(points.positions));
  object.set("indices", to_typed_array(points.indices));
  co_return object;
}

Task<val> range_image(Shared workspace, val asked) {
  const Json query = to_json(asked);
  const auto [image, colours] = co_await workspace->scan_image(to_image_query(query), to_colouring(query));
  val object = with_colours({{"azimuths", image.azimuths},
                             {"elevations", image.elevations},
                             {"mark", image.mark ? Json(*image.mark) : Json()}},
                            colours);
  object.set("ranges", to_typed_array(image.ranges));
  object.set("indices", to_typed_array(image.indices));
  co_return object;
}

}  // namespace

EMSCRIPTEN_BINDINGS(stillmap) {
  using emscripten::function;
  emscripten::class_<ThreadPool>("ThreadPool").constructor<std::size_t>();
  emscripten::class_<Workspace>("Workspace").smart_ptr<Shared>("SharedWorkspace");
  function("catalogue", &AsJob<catalogue>::start);
  function("simulate", &AsJob<simulate>::start, emscripten::allow_raw_pointers());
  function("open", &AsJob<open_workspace>::start, emscripten::allow_raw_pointers());
  function("describeFiles", &AsJob<describe_files>::start);
  function("describe", &AsJob<describe>::start);
  function("checkRequest", &AsJob<check_request>::start);
  function("checkSimulation", &AsJob<check_simulation>::start);
  function("boxes", &AsJob<boxes>::start);
  function("summarise", &AsJob<summarise>::start);
  function("assess", &AsJob<assess>::start);
  function("rangeImage", &AsJob<range_image>::start);
  function("run", &AsJob<run>::start);
  function("explain", &AsJob<explain>::start);
  function("saveModel", &AsJob<save_model>::start);
  function("background", &AsJob<background>::start);
  function("score", &AsJob<score>::start);
  function("planExport", &AsJob<plan_export>::start);
  function("exportFiles", &AsJob<export_files>::start);
  function("sample", &AsJob<sample>::start);
}

}  // namespace stillmap::bindings

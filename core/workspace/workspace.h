#pragma once

#include <list>
#include <memory>

#include "core/session/export.h"
#include "core/session/runner.h"
#include "core/view/sample.h"
#include "core/view/scan_image.h"
#include "core/workspace/intensity.h"
#include "core/workspace/result.h"
#include "core/workspace/unscored_scene.h"

namespace stillmap {

enum class Shading : std::uint8_t { kNone, kIntensity, kTime };

/// What to say about each point of a sample or pixel of an image.
struct Colouring {
  std::vector<Recipe> recipes;
  bool truth = false;
  Shading shading = Shading::kNone;
};

/// A byte for each point or pixel, where the colouring asks for it.
struct Colours {
  Bytes flags;  // bit i: recipe i removes the point
  Bytes truth;
  Bytes shades;
  std::array<double, 2> shade_range{0, 1};  // the intensities or the stamps at shades 0 and 255
};

/// A scene that stays open for interactive work, with its evidence, its latest results and its detail levels.
class Workspace {
 public:
  Workspace(std::unique_ptr<Scene> scene, ThreadPool& pool, std::size_t evidence_bytes);

  [[nodiscard]] Scene& scene() const { return *scene_; }

  Task<ResultPtr> run(Recipe recipe);
  Task<Json> explain(Recipe recipe, std::size_t point);
  Task<Bytes> save_model(Request request) { return runner_.save_model(std::move(request)); }
  Task<Background> background(Request request) { return runner_.background(std::move(request)); }

  /// The summary alone, which leaves the latest results in place.
  Task<Json> summarise(Recipe recipe);

  /// A summary to rank a method by. It reuses no evidence, so its time is its own, and with ground truth it has
  /// `map_scores`. A joined recipe does reuse its parts.
  Task<Json> assess(Recipe recipe);

  // These run any recipe that is not among the latest.
  Task<std::pair<Sample, Colours>> sample(SampleQuery query, Colouring colouring);
  Task<std::pair<ScanImage, Colours>> scan_image(ScanImageQuery query, Colouring colouring);

  // These take labels from anywhere: 0 or 1 for each of the map's points.
  Task<Json> score(Bytes labels);
  /// Gives a sentence for each thing that the files cannot hold.
  Task<std::vector<std::string>> export_files(Bytes labels, ExportRequest request);

  /// The `paths` that an export would write, and those sentences as `losses`.
  Json plan_export(const ExportRequest& request);

 private:
  /// Empty if the scene has none.
  Task<std::span<const Truth>> truth();
  Task<std::shared_ptr<Result>> produce(Recipe recipe, Runner& runner);
  Task<ResultPtr> recall(Recipe recipe);
  Task<std::vector<ResultPtr>> recall_all(std::vector<Recipe> recipes);
  Task<Colours> colour(std::span<const std::uint32_t> points, IndexRange scans, std::span<const ResultPtr> results,
                       const Colouring& colouring);

  std::unique_ptr<Scene> scene_;
  UnscoredScene unscored_{*scene_};
  ThreadPool& pool_;
  Runner runner_;
  std::list<ResultPtr> latest_;  // most recently used first

  // Each is filled when first needed, and then never changes.
  DetailLevels levels_;
  Buffer<Truth> truth_;
  Intensities intensities_;
};

}  // namespace stillmap

#include "core/session/poses/posed_scene.h"

#include <format>

#include "core/align/poses/reading.h"
#include "core/align/poses/trajectory.h"
#include "core/base/error.h"
#include "core/base/job.h"
#include "core/session/poses/diagnosis.h"
#include "core/session/shard/parts.h"
#include "core/session/shard/shard_scene.h"

namespace stillmap {
namespace {

using Source = Diagnosis::Source;

/// The scene as it was opened, and the same under the poses that the diagnosis settled on.
struct Settled {
  std::unique_ptr<Scene> opened;
  ReposedScene scene{*opened};
  Diagnosis diagnosis;
  double compute_ms = 0;
};

struct Refinement {
  ReposedScene scene;
  Trajectory path;
  double compute_ms = 0;
};

/// The margin that methods should allow for an error of the poses. Their usual ones cover a small error.
double misfit_for(double error) { return error < 0.25 ? 0 : 2 * error; }

void correct_frame(Json& description, bool in_map_frame) {
  description["in_map_frame"] = in_map_frame;
  if (!description.contains("recognised")) return;
  auto& sentence = description["recognised"].get_ref<std::string&>();
  const std::string_view map = "in the map frame", sensor = "in the sensor frame", wrong = in_map_frame ? sensor : map;
  if (const auto at = sentence.find(wrong); at != std::string::npos)
    sentence.replace(at, wrong.size(), in_map_frame ? map : sensor);
}

class PosedScene : public ReposedScene {
 public:
  PosedScene(std::unique_ptr<Settled> settled, const PoseOptions& options, ThreadPool& pool)
      : ReposedScene(settled->scene),
        settled_(std::move(settled)),
        found_(settled_->diagnosis),
        refine_(options.refine),
        will_run_(!options.only_checks),
        pool_(pool),
        warnings_(settled_->scene.warnings()) {
    std::ranges::copy(found_.warnings, std::back_inserter(warnings_));
    if (found_.check.verdict != PoseCheck::Verdict::kOff) return;
    std::string_view remedy = "and refinement is switched off";
    if (has_separate_map()) remedy = "and are not refined, as they would then no longer match the map";
    if (refines(PoseUse::kRefined)) remedy = "so methods work with refined ones, except under the preset reference";
    warnings_.push_back(std::format("The poses are off: they put one surface about {:.2f} m apart in nearby scans, {}.",
                                    found_.error, remedy));
  }

  /// Also when they have a problem, so that a run gets as far as `footing`, which says what it is.
  [[nodiscard]] bool has_poses() const override {
    return settled_->scene.has_poses() || (will_run_ && (found_.source != Source::kNone || !found_.problem.empty()));
  }
  [[nodiscard]] const std::vector<std::string>& warnings() const override { return warnings_; }

  [[nodiscard]] Json describe() const override {
    Json description = ReposedScene::describe();
    description["has_poses"] = found_.source == Source::kGiven || found_.source == Source::kDeclaredFixed;
    if (found_.reading.ends_with("-frame")) correct_frame(description, found_.reading == "map-frame");
    description["poses"] = found_.to_json();
    description["poses"]["refined"] = refines(PoseUse::kRefined);
    description["warnings"] = warnings_;
    if (!found_.problem.empty()) description["warnings"].push_back(found_.problem);
    return description;
  }

  Task<Footing> footing(PoseUse use) override {
    Footing footing{.scene = &settled_->scene, .is_seen_fixed = found_.source == Source::kSeenFixed};
    if (!found_.problem.empty()) {
      if (use != PoseUse::kNone) throw InputError(found_.problem);
      footing.warnings.push_back(found_.problem);
    }
    if (use != PoseUse::kNone) footing.compute_ms = settled_->compute_ms;
    if (use == PoseUse::kRefinedInParts && scans().size() <= kLegScans) use = PoseUse::kRefined;
    const bool is_online = use == PoseUse::kOnline;
    Scene* measured = footing.scene;
    if (refines(use)) {
      Refinement& refined = *co_await refinement(use);
      footing.is_refined = refined.path.is_changed;
      footing.needs_refining = footing.is_refined && use == PoseUse::kRefinedInParts;
      footing.compute_ms += refined.compute_ms;
      if (footing.is_refined) measured = &refined.scene;
      if (!footing.needs_refining) footing.scene = measured;
      if (!footing.is_refined && !is_online)
        footing.warnings.emplace_back("Refinement did not improve the poses, so they are used as given.");
      if (footing.is_refined && !refined.path.lost.empty())
        footing.warnings.push_back(say_unrefined(refined.path.lost, scans().infos()));
    }
    const double left = found_.check.error_of(measured->scans().infos());
    if (found_.check.verdict != PoseCheck::Verdict::kGood) footing.misfit = misfit_for(left);
    if (footing.is_refined && footing.misfit > 0 && !is_online) {
      footing.warnings.push_back(std::format(
          "Even refined, the poses put one surface about {:.1f} m apart, so walls may be erased and slow objects kept.",
          left));
    }
    footing.report = found_.to_json();
    footing.report.update({{"refined", footing.is_refined},
                           {"error_left", found_.check.links.empty() ? Json() : Json(left)},
                           {"compute_ms", footing.compute_ms}});
    co_return footing;
  }

 private:
  [[nodiscard]] bool refines(PoseUse use) const {
    if (refine_ == Refine::kNever || found_.source != Source::kGiven || !found_.problem.empty() ||
        settled_->scene.has_separate_map())
      return false;
    if (use == PoseUse::kNone || use == PoseUse::kUnrefined) return false;
    // Online, the check is no guide, as it has seen later scans.
    return use == PoseUse::kOnline || refine_ == Refine::kAlways || found_.check.verdict == PoseCheck::Verdict::kOff;
  }

  Task<Trajectory> new_path(PoseUse use) {
    Sequence& given = settled_->scene.scans();
    if (use == PoseUse::kOnline)
      return track_poses(given, refine_ == Refine::kAlways ? Tracking::kRefine : Tracking::kRefineIfOff, pool_);
    return use == PoseUse::kRefined ? refine_poses(given, pool_) : refine_along(found_.check.links, given, pool_);
  }

  /// In parts, it is only a trial, which tells every shard alike what refining will gain.
  Task<Refinement*> refinement(PoseUse use) {
    if (!refinements_.contains(use)) {
      const double start_ms = co_await compute_ms();
      Trajectory path = co_await new_path(use);
      const double spent_ms = co_await compute_ms() - start_ms;
      if (use != PoseUse::kOnline && refine_ == Refine::kIfOff)  // what it cannot improve, it leaves
        path.is_changed = found_.check.error_of(path.scans) < found_.error;
      // Another job may have got there first, and be using its own.
      const auto [kept, is_new] =
          refinements_.try_emplace(use, ReposedScene(settled_->scene), std::move(path), spent_ms);
      if (is_new) kept->second.scene.repose(std::move(kept->second.path.scans), false);
    }
    co_return &refinements_.at(use);
  }

  std::unique_ptr<Settled> settled_;
  const Diagnosis& found_;
  Refine refine_;
  bool will_run_;
  ThreadPool& pool_;
  std::vector<std::string> warnings_;
  std::map<PoseUse, Refinement> refinements_;
};

bool is_fixed_rig(const std::vector<ScanInfo>& scans) {
  const auto is_unmoved = [&](const ScanInfo& scan) {
    return scan.sensor != scans.front().sensor || scan.pose.matrix() == scans.front().pose.matrix();
  };
  return scans.back().sensor != scans.front().sensor && std::ranges::all_of(scans, is_unmoved);
}

Task<Diagnosis> diagnose(ReposedScene& scene, const OpenOptions& options, ThreadPool& pool) {
  const bool must_estimate = options.poses == "estimate";
  if (must_estimate && scene.has_separate_map())
    throw UsageError("Estimated poses have a frame of their own, so they cannot be used with a separate map.");
  const Json facts = scene.describe();
  const bool is_merged = facts.contains("missing") && !facts["missing"].is_null();  // or otherwise no sequence
  if (is_merged) co_return Diagnosis{.source = scene.has_poses() ? Source::kGiven : Source::kNone};
  if (must_estimate || (!scene.has_poses() && !scene.has_separate_map()))
    co_return co_await diagnose_missing(scene, options, pool);
  if (!scene.has_poses()) co_return Diagnosis{.source = Source::kNone};
  if (options.poses == "fixed" || options.sensor_origin || is_fixed_rig(scene.scans().infos()))
    co_return Diagnosis{.source = Source::kDeclaredFixed};
  const bool is_told = options.pose_options.reading == "auto" && !options.point_frame.empty();
  const std::string reading = is_told ? "as-given" : options.pose_options.reading;
  co_return co_await diagnose_given(scene, reading, pool);
}

}  // namespace

Refine parse_refine(std::string_view text) {
  if (text == "auto") return Refine::kIfOff;
  if (text == "always") return Refine::kAlways;
  if (text == "never") return Refine::kNever;
  throw UsageError("Refinement must be auto, always or never.");
}

Task<std::unique_ptr<Scene>> settle_poses(std::unique_ptr<Scene> scene, OpenOptions options, ThreadPool& pool) {
  const PoseOptions& wanted = options.pose_options;
  const double start_ms = co_await compute_ms();
  auto settled = std::make_unique<Settled>(std::move(scene));
  settled->diagnosis = co_await diagnose(settled->scene, options, pool);
  settled->compute_ms = co_await compute_ms() - start_ms;
  const bool is_usable = settled->diagnosis.problem.empty();
  auto posed = std::make_unique<PosedScene>(std::move(settled), wanted, pool);
  if (is_usable && (wanted.shows_refined || wanted.exports_refined)) {
    const Footing footing = co_await posed->footing(PoseUse::kRefined);
    if (footing.is_refined) posed->repose(footing.scene->scans().infos(), wanted.exports_refined);
  }
  co_return posed;
}

Task<std::unique_ptr<Scene>> open_posed_scene(std::vector<FileEntry> files, OpenOptions options, ThreadPool& pool) {
  if (options.pose_options.reading != "auto") find_reading(options.pose_options.reading);  // before a long load
  OpenOptions plain = options;
  if (plain.poses == "estimate") plain.poses = "fixed";
  auto scene = co_await open_scene(std::move(files), std::move(plain), pool);
  if (options.shard && !is_part_of(*scene, *options.shard)) options.shard.reset();
  scene = co_await settle_poses(std::move(scene), options, pool);
  co_return options.shard ? cut_shard(std::move(scene), *options.shard) : std::move(scene);
}

}  // namespace stillmap

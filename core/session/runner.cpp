#include "core/session/runner.h"

#include "core/align/motion.h"
#include "core/base/error.h"
#include "core/base/job.h"
#include "core/session/reports.h"
#include "core/session/shard/parts.h"

namespace stillmap {
namespace {

constexpr std::size_t kBatchPoints = 1'000'000;
constexpr std::size_t kDecisionPoints = 1U << 15U;

struct Gathered {
  std::vector<Evidence> evidence;  // by scan
  Findings findings;
};

/// Labels for consecutive scans, end to end. Gives how many are removed.
std::size_t decide(const Rule& rule, std::span<const Evidence> evidence, const Sequence& map, IndexRange scans,
                   ThreadPool& pool, Buffer<Label>& labels) {
  std::vector<std::pair<std::size_t, IndexRange>> pieces;
  for (std::size_t scan = scans.begin; scan < scans.end; ++scan) {
    for (const IndexRange points : split_range(map.infos()[scan].point_count, kDecisionPoints))
      pieces.emplace_back(scan, points);
  }
  labels.resize(map.first_point(scans.end) - map.first_point(scans.begin));
  std::atomic<std::size_t> removed = 0;
  pool.for_each(pieces.size(), [&](std::size_t p) {
    const auto [scan, points] = pieces[p];
    const auto piece =
        std::span(labels).subspan(map.first_point(scan) - map.first_point(scans.begin) + points.begin, points.size());
    rule.decide(evidence[scan - scans.begin], points.begin, piece);
    std::uint16_t count = 0;  // narrow, so that many lanes add at once
    for (const Label label : piece) count += static_cast<std::uint8_t>(label);
    removed += count;
  });
  return removed;
}

PoseUse pose_use(const Plan& plan, const Request& request, bool is_shard) {
  if (!plan.method.has_need(Need::kPoses))
    return plan.method.has_need(Need::kFixedSensor) ? PoseUse::kUnrefined : PoseUse::kNone;
  if (std::ranges::contains(request.presets, "reference")) return PoseUse::kUnrefined;
  if (plan.settings.mode() == Mode::kOnline) return PoseUse::kOnline;
  return plan.method.surveys_all && !is_shard ? PoseUse::kRefined : PoseUse::kRefinedInParts;
}

/// A plan, and the poses that it works with.
struct PosedPlan : Plan {
  Footing footing;

  [[nodiscard]] std::string key() const { return std::format("{} {}", footing.is_refined, evidence_key()); }
};

}  // namespace

struct Runner::State {
  Scene& scene;
  ThreadPool& pool;
  std::size_t budget_bytes, memory_bytes;
  Scene& whole = scene.whole();
  BudgetCache<Gathered, std::string> evidence{budget_bytes};
  BudgetCache<Buffer<Truth>> truth{budget_bytes / 8};  // by scan
  LearnedModels models{budget_bytes / 8};
  std::optional<SensorProfile> sensor;
  std::optional<bool> sensor_is_fixed;

  [[nodiscard]] std::vector<IndexRange> batches() const { return scene.map().batches(kBatchPoints, pool.size()); }

  [[nodiscard]] bool is_shard() const { return &whole != &scene; }

  Task<DataProfile> profile(const Footing& footing) {
    Sequence& scans = footing.scene->scans();
    if (!sensor) sensor = co_await measure_sensor(whole.scans(), pool);
    co_return DataProfile{.sensor = *sensor,
                          .scans = scans.size(),
                          .travel = sensor_travel(scans),
                          .misfit = footing.misfit,
                          .has_separate_map = whole.has_separate_map()};
  }

  Task<> require_fixed_sensor(const Method& method, const Footing& footing) {
    const bool poses_move = sensor_travel(whole.scans()) > DataProfile::kLeastTravel;
    if (footing.is_seen_fixed) sensor_is_fixed = true;
    if (!sensor_is_fixed && poses_move) sensor_is_fixed = false;
    if (!sensor_is_fixed) sensor_is_fixed = !co_await surroundings_shift(whole.scans(), pool);
    if (*sensor_is_fixed) co_return;
    throw InputError(std::format("{} needs a fixed sensor, but this one moves: use sightline.", method.name));
  }

  Task<PosedPlan> plan(const Request& request) {
    PosedPlan plan{make_plan(request, whole)};
    if (is_shard() && plan.settings.mode() == Mode::kOnline) {
      throw InputError(
          "An online result rests on all the scans before it, so some frames cannot have theirs alone: leave out "
          "--online (for gdg, first save a model with stillmap model), or add --alone to start afresh at these "
          "frames.");
    }
    plan.settings.learned = &models;
    const double before_ms = co_await compute_ms();
    plan.footing = co_await scene.footing(pose_use(plan, request, is_shard()));
    co_await rewind_compute_ms(before_ms);  // the footing knows its time, whichever run spent it
    if (plan.method.has_need(Need::kFixedSensor)) co_await require_fixed_sensor(plan.method, plan.footing);
    if (plan.settings.any_automatic()) plan.method.choose(plan.settings, co_await profile(plan.footing));
    co_return plan;
  }

  /// It numbers the scans as the whole recording does.
  Task<std::unique_ptr<Gatherer>> gatherer(const PosedPlan& plan) {
    Scene& posed = *plan.footing.scene;
    const bool takes_neighbourhood = is_shard() && plan.method.surveys_all;
    if (!takes_neighbourhood && !plan.footing.needs_refining)
      co_return plan.gatherer({posed.scans(), posed.map(), pool, memory_bytes});

    PartsPlan parts{.part_of = [scans = posed.scans().size()](std::size_t scan) { return leg_of(scan, scans); },
                    .gatherer = [&](Sequence& scans) { return plan.gatherer({scans, scans, pool, memory_bytes}); },
                    .refines = plan.footing.needs_refining,
                    .starts_at_first = plan.method.surveys_all};
    if (takes_neighbourhood) {
      const IndexRange shard = IndexRange{.end = scene.scans().size()}.shifted(scene.first_scan());
      const double distance = 2 * (co_await profile(plan.footing)).sensor.reach;  // two scans then share a place
      parts.part_of = [=, &posed](std::size_t) { return neighbourhood_of(shard, posed.scans().infos(), distance); };
    }
    co_return gather_in_parts(std::move(parts), posed.scans(), pool);
  }

  Task<> score(std::size_t scan, std::span<const Label> labels, Confusion& confusion) {
    auto actual = truth.find(scan);
    if (!actual) {
      actual = std::make_shared<const Buffer<Truth>>(co_await scene.truth(scan));
      truth.insert(scan, actual, actual->size());
    }
    confusion.add(labels, *actual);
  }
};

Runner::Runner(Scene& scene, ThreadPool& pool, std::size_t evidence_bytes, std::size_t memory_bytes)
    : state_(std::make_unique<State>(scene, pool, evidence_bytes, memory_bytes)) {}

Runner::~Runner() = default;

Task<Json> Runner::run(Request request, LabelSink sink) {
  State& state = *state_;
  Scene& scene = state.scene;
  const Sequence& map = scene.map();
  Tally tally;
  double start_ms = co_await compute_ms();
  const PosedPlan plan = co_await state.plan(request);
  const auto rule = plan.method.rule(plan.settings, state.whole.scans().size());
  const auto cached = state.evidence.find(plan.key());
  std::unique_ptr<Gatherer> gatherer;
  if (!cached) gatherer = co_await state.gatherer(plan);
  if (!cached) tally.compute_ms = plan.footing.compute_ms;

  std::vector<Evidence> gathered;
  std::size_t gathered_bytes = 0;
  Buffer<Label> labels;
  for (const IndexRange batch : state.batches()) {
    std::vector<Evidence> fresh;
    if (!cached) fresh = co_await gatherer->gather(batch.shifted(scene.first_scan()));
    const auto evidence =
        cached ? std::span(cached->evidence).subspan(batch.begin, batch.size()) : std::span<const Evidence>(fresh);
    tally.removed += decide(*rule, evidence, map, batch, state.pool, labels);
    for (Evidence& of_scan : fresh) {
      gathered_bytes += of_scan.bytes();
      gathered.push_back(std::move(of_scan));
    }
    if (gathered_bytes > state.budget_bytes) gathered.clear();
    tally.compute_ms += co_await compute_ms() - start_ms;

    for (std::size_t scan = batch.begin; scan < batch.end; ++scan) {
      const auto of_scan = std::span(labels).subspan(map.first_point(scan) - map.first_point(batch.begin),
                                                     map.infos()[scan].point_count);
      if (scene.has_truth()) co_await state.score(scan, of_scan, tally.confusion);
      if (sink) co_await sink(scan, of_scan);
    }
    co_await end_step();
    start_ms = co_await compute_ms();
  }

  tally.findings = cached ? cached->findings : gatherer->findings();
  if (gatherer) tally.comparisons = gatherer->comparisons();
  if (gatherer && gathered_bytes <= state.budget_bytes) {
    state.evidence.insert(plan.key(), std::make_shared<const Gathered>(std::move(gathered), tally.findings),
                          gathered_bytes);
  }
  std::ranges::copy(plan.footing.warnings, std::back_inserter(tally.findings.warnings));
  std::optional<DataProfile> data;
  if (is_suspect(tally, scene)) data = co_await state.profile(plan.footing);
  Json summary = summary_report(request, plan, scene, tally, data);
  if (!plan.footing.report.is_null()) summary["poses"] = plan.footing.report;
  co_return summary;
}

Task<Bytes> Runner::save_model(Request request) {
  Scene& scene = state_->scene;
  const PosedPlan plan = co_await state_->plan(request);
  if (!plan.method.model) throw UsageError(std::format("{} has no model to save.", plan.method.name));
  co_return co_await plan.method.model->build(plan.settings,
                                              {.scans = scene.scans(), .map = scene.map(), .pool = state_->pool});
}

Task<Background> Runner::background(Request request) {
  const Bytes file = co_await save_model(request);
  co_return make_plan(request, state_->scene).method.model.value().describe(file);
}

Task<Json> Runner::explain(Request request, std::size_t point) {
  State& state = *state_;
  Scene& scene = state.scene;
  const std::size_t scan_index = scene.map().scan_of_point(point);
  const std::size_t index = point - scene.map().first_point(scan_index);
  const PosedPlan plan = co_await state.plan(request);

  const auto cached = state.evidence.find(plan.key());
  Evidence fresh;
  if (!cached) {
    const auto gatherer = co_await state.gatherer(plan);
    for (const IndexRange batch : state.batches()) {
      auto evidence = co_await gatherer->gather(batch.shifted(scene.first_scan()));
      if (scan_index >= batch.end) continue;
      fresh = std::move(evidence[scan_index - batch.begin]);
      break;
    }
  }

  const ScanPtr scan = co_await scene.map().fetch(scan_index);
  Trace trace{.scan = scan_index,
              .point = index,
              .position = scan->map_point(index),
              .evidence = cached ? cached->evidence[scan_index] : fresh};
  if (trace.position.allFinite()) {
    // The witness sees the point under the poses that it works with; the report shows it where the scene does.
    const std::size_t scan_in_whole = scene.first_scan() + scan_index;
    ScanPtr as_used = scan;
    if (!plan.footing.needs_refining) as_used = co_await plan.footing.scene->map().fetch(scan_in_whole);
    const auto witness = co_await state.gatherer(plan);
    trace.testimony = co_await witness->testify(as_used, scan_in_whole, trace.point);
  }
  co_return explanation_report(trace, *plan.method.rule(plan.settings, state.whole.scans().size()),
                               state.whole.scans());
}

}  // namespace stillmap

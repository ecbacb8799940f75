#include "core/methods/gdg/gatherers.h"

#include "core/base/error.h"
#include "core/base/job.h"
#include "core/cloud/frames.h"
#include "core/methods/gdg/builder.h"
#include "core/methods/gdg/filter.h"
#include "core/methods/gdg/parameters.h"

namespace stillmap::gdg {
namespace {

/// Equal for settings that give the same model.
std::string model_key(const Settings& settings) {
  Json values = settings.to_json();
  for (const Parameter& parameter : use_parameters()) values.erase(parameter.name);
  return values.dump();
}

Task<Bytes> learn(const Settings& settings, Sequence& scans, ThreadPool& pool, Findings& findings) {
  if (settings.model) co_return settings.model->content;
  const auto known = settings.learned == nullptr ? nullptr : settings.learned->find(model_key(settings));
  if (known) findings = {.warnings = known->warnings, .details = known->details};
  Model model;
  if (known) {
    model = decode_model(known->file, "The new model");
  } else {
    model = co_await build_model(scans, read_config(settings).build, pool, findings);
  }
  model.parameters = settings.to_json();
  Bytes file = encode_model(model);
  if (!known && settings.learned != nullptr) {
    settings.learned->insert(model_key(settings),
                             std::make_shared<const LearnedModel>(file, findings.warnings, findings.details),
                             file.size());
  }
  co_return file;
}

/// A new model goes through its file too, so that it gives the same labels as when it is loaded again.
Task<std::unique_ptr<Filter>> start_filter(const Settings& settings, Sequence& scans, ThreadPool& pool,
                                           Findings& findings) {
  const Bytes file = co_await learn(settings, scans, pool, findings);
  Model model = decode_model(file, settings.model ? settings.model->path : "The new model");
  findings.details["model"] = {{"frames", model.frames},
                               {"cells", model.cells.size()},
                               {"bytes", file.size()},
                               {"loaded", settings.model != nullptr}};
  co_return std::make_unique<Filter>(std::move(model), read_config(settings), pool);
}

Findings with_report(Findings findings, const std::unique_ptr<Filter>& filter) {
  if (filter) filter->report(findings);
  return findings;
}

class SequenceGatherer : public Gatherer {
 public:
  SequenceGatherer(Settings settings, const Inputs& inputs)
      : settings_(std::move(settings)), inputs_(inputs), frames_(frames_of(inputs.scans.infos())) {
    if (inputs.has_separate_map()) throw InputError("gdg judges each scan by itself, so it takes no separate map.");
  }

  Task<std::vector<Evidence>> gather(IndexRange range) override {
    if (!filter_) {
      filter_ = co_await start_filter(settings_, inputs_.scans, inputs_.pool, findings_);
      frames_done_ = static_cast<std::size_t>(std::ranges::lower_bound(frames_, range.begin, {}, &IndexRange::begin) -
                                              frames_.begin());
      if (frames_done_ > 0 && filter_->adapts()) {
        throw InputError(
            "A background that is updated rests on all the frames before, so some frames cannot have it alone: first "
            "save a model (stillmap model) and give that with no update, or add --alone.");
      }
    }
    while (ready_.size() < range.size()) {
      std::ranges::move(co_await judge_next(std::min(inputs_.pool.size(), frames_.size() - frames_done_)),
                        std::back_inserter(ready_));
    }
    std::vector<Evidence> evidence(range.size());
    for (Evidence& of_scan : evidence) {
      of_scan = std::move(ready_.front());
      ready_.pop_front();
    }
    co_return evidence;
  }

  Task<std::vector<Testimony>> testify(ScanPtr, std::size_t scan_index, std::size_t point) override {
    filter_ = co_await start_filter(settings_, inputs_.scans, inputs_.pool, findings_);
    const IndexRange frame = *std::ranges::upper_bound(frames_, scan_index, {}, &IndexRange::end);
    while (filter_->adapts() && frames_[frames_done_].begin < frame.begin) co_await judge_next(1);
    Testimony said = filter_->testify(co_await inputs_.scans.fetch(frame), scan_index - frame.begin, point);
    said.scan = scan_index;
    co_return std::vector{std::move(said)};
  }

  [[nodiscard]] Findings findings() const override { return with_report(findings_, filter_); }

 private:
  Task<std::vector<Evidence>> judge_next(std::size_t count) {
    std::vector<std::vector<ScanPtr>> frames;
    for (const IndexRange frame : std::span(frames_).subspan(frames_done_, count))
      frames.push_back(co_await inputs_.scans.fetch(frame));
    auto evidence = filter_->judge(frames, frames_done_);
    co_await report_progress("Subtracting the background", frames_done_ += count, frames_.size());
    co_return evidence;
  }

  Settings settings_;
  Inputs inputs_;
  std::vector<IndexRange> frames_;
  std::size_t frames_done_ = 0;
  std::deque<Evidence> ready_;  // of the scans that were judged but not yet asked for
  std::unique_ptr<Filter> filter_;
  Findings findings_;
};

/// Each scan is a frame of its own here, as the rest of a rig's frame has not arrived.
class StreamGatherer : public OnlineGatherer {
 public:
  StreamGatherer(Settings settings, ThreadPool& pool) : settings_(std::move(settings)), pool_(pool) {}

  Evidence push(const ScanPtr& scan) override {
    ++pushed_;
    // A driver that is starting up sends empty scans, from which nothing can be learned.
    if (!filter_ && !settings_.model && scan->info.finite_count == 0) return uniform_evidence(*scan, Verdict::kWarmUp);
    const std::size_t frame = scans_by_sensor_[scan->info.sensor]++;
    if (is_ready(frame)) return std::move(filter_->judge(std::array{std::vector{scan}}, frame).front());
    warm_up_.push_back(*scan);
    return uniform_evidence(*scan, Verdict::kWarmUp);
  }

  /// Waits for the last sensor of a rig, so that the model learns from the same scans either way.
  void prepare() override {
    const auto counts = std::views::values(scans_by_sensor_);
    const std::size_t frames = counts.empty() ? 0 : std::ranges::min(counts);
    if (settings_.model || frames > 1) is_ready(frames);
  }

  std::vector<Testimony> testify(const ScanPtr& scan, std::size_t point) override {
    if (!is_ready(scans_by_sensor_[scan->info.sensor])) return {};
    Testimony said = filter_->testify({scan}, 0, point);
    said.scan = pushed_;
    return {said};
  }

  [[nodiscard]] Findings findings() const override { return with_report(findings_, filter_); }

 private:
  bool is_ready(std::size_t frame) {
    if (!filter_ && (settings_.model || frame >= settings_.count("warm_up_frames"))) {
      Sequence scans(std::exchange(warm_up_, {}));
      std::optional<std::unique_ptr<Filter>> started;
      for (Job job(store_result(start_filter(settings_, scans, pool_, findings_), started)); job.step();) {
      }
      filter_ = std::move(started).value();
    }
    return filter_ != nullptr;
  }

  Settings settings_;
  ThreadPool& pool_;
  std::size_t pushed_ = 0;
  std::map<int, std::size_t> scans_by_sensor_;
  std::vector<Scan> warm_up_;
  std::unique_ptr<Filter> filter_;
  Findings findings_;
};

}  // namespace

Task<Bytes> model_file(Settings settings, Inputs inputs) {
  Findings findings;
  co_return co_await learn(settings, inputs.scans, inputs.pool, findings);
}

std::unique_ptr<Gatherer> gatherer(const Settings& settings, const Inputs& inputs) {
  return std::make_unique<SequenceGatherer>(settings, inputs);
}

std::unique_ptr<OnlineGatherer> online_gatherer(const Settings& settings, ThreadPool& pool) {
  return std::make_unique<StreamGatherer>(settings, pool);
}

}  // namespace stillmap::gdg

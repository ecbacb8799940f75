#pragma once

#include <memory>
#include <span>

#include "core/base/thread_pool.h"
#include "core/cloud/label.h"
#include "core/cloud/sequence.h"
#include "core/methods/evidence.h"
#include "core/methods/settings.h"
#include "core/spatial/sensor_profile.h"

namespace stillmap {

/// All that a method may look at.
struct Inputs {
  Sequence& scans;  // give evidence
  Sequence& map;    // gets labels; usually the same sequence
  ThreadPool& pool;
  std::size_t memory_bytes = SIZE_MAX;  // all that the host can have

  [[nodiscard]] bool has_separate_map() const { return &map != &scans; }

  /// A separate map has no sensor of its own to measure distances from.
  [[nodiscard]] ReturnLimits map_limits(const ReturnLimits& limits) const {
    return has_separate_map() ? ReturnLimits{} : limits;
  }
};

/// What a method has to say beside its labels.
struct Findings {
  std::vector<std::string> warnings;
  Json details = Json::object();
};

/// The slow half of a method. It reports its own progress.
class Gatherer {
 public:
  virtual ~Gatherer() = default;

  /// Evidence for these of the map's scans. Successive calls go through the map once, in order. The first may
  /// start anywhere, unless the method surveys all scans.
  virtual Task<std::vector<Evidence>> gather(IndexRange scans) = 0;

  /// Works out afresh what each scan says about one point of the map. Called in place of `gather`.
  virtual Task<std::vector<Testimony>> testify(ScanPtr scan, std::size_t scan_index, std::size_t point) = 0;

  /// Pairs of a point and a scan that were compared, where the method works that way.
  [[nodiscard]] virtual std::uint64_t comparisons() const { return 0; }

  [[nodiscard]] virtual Findings findings() const { return {}; }
};

/// The slow half of an online method.
class OnlineGatherer {
 public:
  virtual ~OnlineGatherer() = default;
  virtual Evidence push(const ScanPtr& scan) = 0;

  /// For a recording: the scan that will follow the next push, which may start on it. Null if there is none.
  virtual void expect(const ScanPtr& /*scan*/) {}

  /// Does now any one-off work that the next push would have to do.
  virtual void prepare() {}

  /// About a point of the scan that would be pushed next. Scans are numbered in the order they were pushed.
  virtual std::vector<Testimony> testify(const ScanPtr& scan, std::size_t point) = 0;

  [[nodiscard]] virtual Findings findings() const { return {}; }
};

/// Removing more than this share of the points means that something is wrong. Heavy traffic stays well below it.
constexpr double kSuspectShare = 0.3;

/// The instant half of a method: thresholds on the evidence.
class Rule {
 public:
  virtual ~Rule() = default;

  /// Labels the points from `first` on.
  virtual void decide(const Evidence& evidence, std::size_t first, std::span<Label> labels) const = 0;

  /// The same decision for one point, in sentences.
  [[nodiscard]] virtual std::vector<std::string> reasons(const Evidence& evidence, std::size_t point) const = 0;
};

/// What automatic values are chosen from.
struct DataProfile {
  static constexpr double kLeastTravel = 0.5;

  SensorProfile sensor;
  std::size_t scans = 0;
  double travel = 0;  // the sensor's greatest distance from where it started

  double misfit = 0;  // how far apart the poses, refined or not, put one surface; 0 if under a few decimetres
  bool has_separate_map = false;

  [[nodiscard]] bool poses_drift() const { return misfit > 0; }
  [[nodiscard]] bool sensor_moves() const { return travel > kLeastTravel; }
};

struct Preset {
  struct Assignment {
    std::string name;
    std::string text;
    Modes modes;  // empty for all
  };

  std::string name;
  std::string help;
  std::vector<Assignment> values;
};

enum class Need : std::uint8_t { kPoses, kBoxes, kFixedSensor };

/// For a method whose background can be saved.
struct ModelSupport {
  Task<Bytes> (*build)(Settings, Inputs) = nullptr;
  SavedValues (*saved_values)(const ModelFile&) = nullptr;
  Background (*describe)(std::span<const std::uint8_t> file) = nullptr;
};

/// A constructor as a plain function, for the fields of Method.
template <class Interface, class Implementation, class... Arguments>
std::unique_ptr<Interface> make(Arguments... arguments) {
  return std::make_unique<Implementation>(arguments...);
}

/// A method's entry in the registry.
struct Method {
  std::string name;
  std::string title;
  std::string summary;
  std::vector<Need> needs;
  Modes modes;
  std::vector<Preset> presets;
  std::vector<Parameter> parameters;

  /// It makes passes over every scan that it is given, so for a shard it is given only those nearby.
  bool surveys_all = false;

  /// Fills in every automatic value. Null if there are none.
  void (*choose)(Settings&, const DataProfile&) = nullptr;

  /// For every mode but online.
  std::unique_ptr<Gatherer> (*gatherer)(const Settings&, const Inputs&) = nullptr;
  std::unique_ptr<OnlineGatherer> (*online_gatherer)(const Settings&, ThreadPool&) = nullptr;
  std::unique_ptr<Rule> (*rule)(const Settings&, std::size_t scans) = nullptr;

  /// The likely reasons, as clauses that follow "because".
  std::string (*why_nothing)(const Settings&, const DataProfile&) = nullptr;
  std::string (*why_too_much)(const Settings&, const DataProfile&) = nullptr;

  /// Anything else that the user should know about a result, or an empty string. May be null.
  std::string (*remark)(const Settings&) = nullptr;

  std::optional<ModelSupport> model;

  [[nodiscard]] bool has_need(Need need) const { return std::ranges::contains(needs, need); }
};

}  // namespace stillmap

#include "core/formats/ros/recorded_scans.h"

#include <ranges>

#include "core/base/index_range.h"
#include "core/formats/messages.h"
#include "core/formats/poses/pose_line.h"
#include "core/formats/ros/pose_sources.h"

namespace stillmap::ros {
namespace {

/// A topic may carry the clouds of several sensors, each in its own frame.
using SourcesByFrame = std::map<std::string, std::vector<PoseSource>>;

struct Placing {
  const PoseSource* source = nullptr;
  bool by_receipt = false;
  std::map<std::size_t, Pose> poses;  // by cloud
};

Placing place_by(const PoseSource& source, const Recording& recording, const SourcesByFrame& sources, bool by_receipt) {
  Placing placing{&source, by_receipt};
  for (std::size_t i = 0; i < recording.clouds.size(); ++i) {
    const auto& [header, received] = recording.clouds[i];
    const std::vector<PoseSource>& own = sources.at(header.frame);
    const auto same = std::ranges::find(own, source.name, &PoseSource::name);
    if (same == own.end() || same->in_map_frame != source.in_map_frame) continue;
    if (const auto pose = same->pose_at(by_receipt ? received : header.stamp)) placing.poses.emplace(i, *pose);
  }
  // Many drivers stamp clouds by the sensor's own clock.
  return placing.poses.empty() && !by_receipt ? place_by(source, recording, sources, true) : placing;
}

Placing place_by_best(const std::vector<PoseSource>& offered, const Recording& recording, const SourcesByFrame& sources,
                      std::vector<std::string>& warnings) {
  std::vector<const PoseSource*> ranked;
  for (const PoseSource& source : offered) {
    if (source.rank != PoseSource::Rank::kOnlyIfChosen) ranked.push_back(&source);
  }
  std::ranges::stable_sort(ranked, {}, &PoseSource::rank);
  for (const PoseSource* source : ranked) {
    Placing placing = place_by(*source, recording, sources, false);
    if (2 * placing.poses.size() >= recording.clouds.size()) return placing;
    warnings.push_back(std::format("{} is not used, as it gives a pose for only {} of {}.", source->name,
                                   placing.poses.size(), counted(recording.clouds.size(), "cloud")));
  }
  return {};
}

void say_what_was_assumed(const Placing& placing, std::size_t clouds, std::vector<std::string>& warnings) {
  const PoseSource& source = *placing.source;
  if (!source.assumption.empty()) warnings.push_back(source.assumption);
  if (placing.by_receipt) {
    warnings.push_back(std::format(
        "The clouds' stamps are not on the clock of {}, so each takes the pose at the time when it was recorded.",
        source.name));
  }
  if (placing.poses.size() < clouds) {
    warnings.push_back(std::format("Left out {} of {}, for which {} gives no pose.", clouds - placing.poses.size(),
                                   counted(clouds, "cloud"), source.name));
  }
}

/// The clouds' own stamps, unless those were never set or go far back, as they do when a clock is reset.
std::string time_lines(const Recording& recording, const std::vector<std::size_t>& clouds) {
  const auto stamp_of = [&](std::size_t i) { return recording.clouds[i].header.stamp; };
  const auto goes_back = [](Stamp earlier, Stamp later) { return later < earlier - kSecond; };
  const bool has_stamps = std::ranges::min(clouds | std::views::transform(stamp_of)) >= 0 &&
                          stamp_of(clouds.back()) > 0 &&
                          std::ranges::adjacent_find(clouds, goes_back, stamp_of) == clouds.end();
  std::string lines;
  for (const std::size_t i : clouds) {
    const Stamp stamp = has_stamps ? stamp_of(i) : std::max<Stamp>(recording.clouds[i].received, 0);
    lines += std::format("{}.{:09}\n", stamp / kSecond, stamp % kSecond);
  }
  return lines;
}

}  // namespace

RecordedScans place_recorded_scans(const Recording& recording, std::string_view pose_source) {
  if (recording.clouds.empty()) throw InputError("the index lists clouds that the file does not hold.");
  SourcesByFrame sources;
  for (const Recording::Cloud& cloud : recording.clouds) {
    const std::string& frame = cloud.header.frame;
    if (!sources.contains(frame)) sources[frame] = find_pose_sources(recording, frame);
  }
  // Not the first cloud's, which may be an empty one from before the sensor started.
  const std::vector<PoseSource>& offered = sources[recording.clouds[recording.clouds.size() / 2].header.frame];

  RecordedScans scans{.pose_source = std::string(kNoPoseSource)};
  for (const PoseSource& source : offered) scans.pose_sources.push_back(source.name);
  scans.pose_sources.emplace_back(kNoPoseSource);
  for (const auto& [topic, count] : recording.damaged)
    scans.warnings.push_back(std::format("Ignored {} on {}.", counted(count, "damaged message"), topic));

  Placing placing;
  if (pose_source.empty()) {
    placing = place_by_best(offered, recording, sources, scans.warnings);
  } else if (pose_source != kNoPoseSource) {
    const auto source = std::ranges::find(offered, pose_source, &PoseSource::name);
    if (source == offered.end()) {
      throw InputError(std::format("there is no pose source {}; choose one of {}.", excerpt(pose_source),
                                   join(scans.pose_sources, ", ")));
    }
    placing = place_by(*source, recording, sources, false);
    if (placing.poses.empty()) throw InputError(std::format("{} gives no pose at the time of any cloud.", pose_source));
  }

  if (placing.source == nullptr) {
    scans.clouds = IndexRange{.end = recording.clouds.size()}.indices();
  } else {
    scans.pose_source = placing.source->name;
    scans.in_map_frame = placing.source->in_map_frame;
    say_what_was_assumed(placing, recording.clouds.size(), scans.warnings);
    for (const auto& [cloud, pose] : placing.poses) scans.clouds.push_back(cloud);
  }
  std::ranges::stable_sort(scans.clouds, {}, [&](std::size_t i) { return recording.clouds[i].received; });
  if (placing.source != nullptr) {
    for (const std::size_t cloud : scans.clouds) scans.poses += pose_line(placing.poses.at(cloud));
  }
  scans.times = time_lines(recording, scans.clouds);
  return scans;
}

}  // namespace stillmap::ros

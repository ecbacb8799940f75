#include "core/formats/layouts/pairing.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/index_range.h"
#include "core/formats/paths.h"
#include "core/formats/poses/rigid.h"

namespace stillmap {
namespace {

constexpr Stamp kSameInstant = 1'000;             // all that a double or six decimals keep
constexpr Stamp kNearEnough = kSecond / 1000;     // stamps printed with three or four decimals
constexpr Stamp kWithinSweep = 3 * kSecond / 20;  // one tool stamps a sweep's start, and another its end
constexpr Stamp kLongestGap = kSecond / 2;        // between two poses, to interpolate

using PosesByStamp = std::map<Stamp, const Pose*>;

/// Without overflow, whatever the stamps.
std::uint64_t gap(Stamp a, Stamp b) {
  return static_cast<std::uint64_t>(std::max(a, b)) - static_cast<std::uint64_t>(std::min(a, b));
}

bool is_within(Stamp a, Stamp b, Stamp tolerance) { return gap(a, b) <= static_cast<std::uint64_t>(tolerance); }

const Pose* pose_near(const PosesByStamp& poses, Stamp time, Stamp tolerance) {
  auto best = poses.lower_bound(time);
  if (best == poses.end() || (best != poses.begin() && gap(std::prev(best)->first, time) < gap(best->first, time)))
    --best;
  return is_within(best->first, time, tolerance) ? best->second : nullptr;
}

std::optional<Pose> pose_between(const PosesByStamp& poses, Stamp time) {
  const auto after = poses.lower_bound(time);
  if (after == poses.end() || after == poses.begin()) return std::nullopt;
  const auto before = std::prev(after);
  if (!is_within(before->first, after->first, kLongestGap)) return std::nullopt;
  const double share = to_seconds(time - before->first) / to_seconds(after->first - before->first);
  return interpolate(*before->second, *after->second, share);
}

/// One pose for each scan, a little off in time, is that scan's pose.
bool is_one_for_each(std::span<const PlannedScan> scans, const PoseFile& trajectory, const PosesByStamp& poses) {
  if (trajectory.is_exact || scans.size() != trajectory.stamps.size()) return false;
  std::size_t matched = 0;
  for (std::size_t i = 0; i < scans.size(); ++i) {
    if (!is_within(*scans[i].time, trajectory.stamps[i], kWithinSweep)) return false;
    matched += pose_near(poses, *scans[i].time, kSameInstant) != nullptr ? 1 : 0;
  }
  return 2 * matched < scans.size();
}

Pairing pair_by_stamp(std::span<PlannedScan> scans, const PoseFile& trajectory) {
  if (trajectory.stamps.empty() || !scans.front().time) return Pairing::kNone;
  PosesByStamp poses;
  for (std::size_t i = 0; i < trajectory.stamps.size(); ++i) poses[trajectory.stamps[i]] = &trajectory.poses[i];
  if (is_one_for_each(scans, trajectory, poses)) return Pairing::kNone;
  Pairing pairing = Pairing::kNone;
  for (PlannedScan& scan : scans) {
    const Pose* own = pose_near(poses, *scan.time, trajectory.is_exact ? 0 : kNearEnough);
    if (own != nullptr) scan.pose = *own;
    if (own == nullptr) scan.pose = trajectory.is_exact ? std::nullopt : pose_between(poses, *scan.time);
    if (scan.pose) pairing = std::max(pairing, own != nullptr ? Pairing::kByStamp : Pairing::kInterpolated);
  }
  return pairing;
}

std::vector<std::size_t> rows_by_id(std::span<const PlannedScan> scans, std::span<const std::uint64_t> ids) {
  std::map<std::uint64_t, std::size_t> row_of;
  for (std::size_t row = 0; row < ids.size(); ++row) row_of.emplace(ids[row], row);
  std::vector<std::size_t> rows;
  for (const std::uint64_t number : scan_numbers(scans)) {
    if (!row_of.contains(number)) return {};
    rows.push_back(row_of[number]);
  }
  return rows;
}

/// Names that differ only in the number at their end. A lone name must be nothing else, unlike "map2".
std::vector<std::uint64_t> numbers_ending(const std::vector<std::string_view>& names) {
  const auto prefix_of = [](std::string_view name) { return name.substr(0, name.find_last_not_of("0123456789") + 1); };
  const std::string_view prefix = names.size() == 1 ? "" : prefix_of(names.front());
  std::vector<std::uint64_t> numbers;
  for (const std::string_view name : names) {
    const auto number = name.starts_with(prefix) ? parse_count(name.substr(prefix.size())) : std::nullopt;
    if (number) numbers.push_back(*number);
  }
  if (prefix.ends_with('.') || std::set(numbers.begin(), numbers.end()).size() != names.size()) numbers.clear();
  return numbers;
}

}  // namespace

std::vector<std::uint64_t> scan_numbers(std::span<const PlannedScan> scans) {
  std::vector<std::string_view> stems, folders;
  for (const PlannedScan& scan : scans) {
    stems.push_back(stem_of(scan.path));
    folders.push_back(name_of(folder_of(scan.path)));
  }
  const std::vector<std::uint64_t> numbers = numbers_ending(stems);
  return numbers.empty() && scans.size() > 1 ? numbers_ending(folders) : numbers;
}

std::vector<std::size_t> rows_of_scans(std::span<const PlannedScan> scans, std::size_t rows) {
  if (rows == scans.size()) return IndexRange{.end = rows}.indices();
  const std::vector<std::uint64_t> numbers = scan_numbers(scans);
  if (numbers.empty() || std::ranges::max(numbers) >= rows) return {};
  return {numbers.begin(), numbers.end()};
}

Pairing pair_poses(std::span<PlannedScan> scans, const PoseFile& trajectory) {
  const Pairing by_stamp = pair_by_stamp(scans, trajectory);
  if (by_stamp != Pairing::kNone || (trajectory.is_exact && !trajectory.stamps.empty())) return by_stamp;
  const bool is_even = scans.size() == trajectory.poses.size();
  std::vector<std::size_t> rows = rows_by_id(scans, trajectory.ids);
  if (rows.empty() && (is_even || trajectory.ids.empty())) rows = rows_of_scans(scans, trajectory.poses.size());
  if (rows.empty()) return Pairing::kNone;
  for (std::size_t i = 0; i < scans.size(); ++i) {
    scans[i].pose = trajectory.poses[rows[i]];
    if (!scans[i].time && !trajectory.stamps.empty() && trajectory.ids.empty())
      scans[i].time = trajectory.stamps[rows[i]];
  }
  return is_even ? Pairing::kByOrder : Pairing::kByNumber;
}

}  // namespace stillmap

#include "core/formats/layouts/scan_names.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/formats/clouds/cloud_format.h"
#include "core/formats/paths.h"

namespace stillmap {
namespace {

using Folders = std::map<std::string, Paths>;

/// "scan_0012.pcd" gives "scan_#".
std::string pattern_of(std::string_view path) {
  std::string pattern;
  for (const char c : stem_of(path)) {
    const bool is_digit = c >= '0' && c <= '9';
    if (!is_digit || !pattern.ends_with('#')) pattern += is_digit ? '#' : c;
  }
  return pattern;
}

bool is_numbered(const std::string& path) { return pattern_of(path).contains('#'); }

bool is_text(const std::string& path) { return format_of(path)->is_text; }

/// Text files are scans only if there are no others, or if they are numbered and the others are not.
Paths of_one_kind(const Paths& clouds) {
  Paths text;
  Paths binary;
  for (const std::string& path : clouds) (is_text(path) ? text : binary).push_back(path);
  const bool text_leads = std::ranges::count_if(text, is_numbered) > 1 && std::ranges::none_of(binary, is_numbered);
  return binary.empty() || text_leads ? text : binary;
}

/// The folders that are likeliest to hold the scans.
Paths likeliest_folders(const Folders& folders) {
  const auto rank = [&](const std::string& folder, const Paths& clouds) {
    const std::string name = lower_case(name_of(folder));
    const bool is_series = std::ranges::count_if(clouds, is_numbered) > 1;
    const bool is_outermost = std::ranges::all_of(folders, [&](const auto& other) {
      return other.first == folder || other.first.starts_with(path_in(folder, ""));
    });
    return std::tuple(name == "velodyne", is_series && is_outermost, name == "scans" || name == "pcd", is_series,
                      is_outermost && folders.size() == 2, clouds.size() > 1);
  };
  Paths best;
  decltype(rank({}, {})) best_rank;
  for (const auto& [folder, clouds] : folders) {
    const auto its_rank = rank(folder, clouds);
    if (its_rank > best_rank) best.clear(), best_rank = its_rank;
    if (its_rank == best_rank) best.push_back(folder);
  }
  return best;
}

Paths in_scan_folder(const Paths& clouds) {
  Folders folders;
  for (const std::string& path : clouds) folders[std::string(folder_of(path))].push_back(path);
  const Paths best = likeliest_folders(folders);
  if (best.size() == 1) return folders[best.front()];

  // Some tools give each scan a folder, and the same name.
  Paths scans;
  for (const std::string& folder : best) scans.push_back(folders[folder].front());
  const auto is_alike = [&](const std::string& path) {
    return name_of(path) == name_of(scans.front()) && folders[std::string(folder_of(path))].size() == 1;
  };
  if (!std::ranges::all_of(scans, is_alike)) refuse_two_sequences(best[0], best[1]);
  std::ranges::sort(scans, natural_less);
  return scans;
}

/// Where most names follow one pattern, a name that is alone in its pattern is not a scan's.
void drop_strays(Paths& scans, Paths& warnings) {
  std::map<std::string, std::size_t> counts;
  std::size_t most = 0;
  for (const std::string& path : scans) most = std::max(most, ++counts[pattern_of(path)]);
  if (most < 2) return;
  Paths strays;
  std::erase_if(scans, [&, total = scans.size()](const std::string& path) {
    const bool is_stray = counts[pattern_of(path)] == 1 && (!is_numbered(path) || 2 * most > total);
    if (is_stray) strays.emplace_back(name_of(path));
    return is_stray;
  });
  if (!strays.empty())
    warnings.push_back(std::format("Left out, as not named like the scans: {}.", join(strays, ", ")));
}

void refuse_twins(const Paths& scans) {
  std::set<std::string> seen;
  for (const std::string& path : scans) {
    if (!seen.insert(path_in(folder_of(path), stem_of(path))).second)
      throw InputError(std::format("{} is there in a second format too; give the scans in just one.", path));
  }
}

}  // namespace

void refuse_two_sequences(std::string_view first, std::string_view second) {
  throw InputError(std::format(
      "Both {} and {} hold scans; open one sequence at a time, or name its folder as the sequence.", first, second));
}

Paths choose_scans(const Paths& clouds, bool hand_picked, Paths& warnings) {
  if (hand_picked) return clouds;
  Paths scans = in_scan_folder(of_one_kind(clouds));
  drop_strays(scans, warnings);
  refuse_twins(scans);
  return scans;
}

}  // namespace stillmap

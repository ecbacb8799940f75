#include "core/formats/poses/keyed_text.h"

#include <algorithm>

#include "core/formats/messages.h"
#include "core/formats/poses/rigid.h"
#include "core/formats/text_table.h"

namespace stillmap {

std::vector<double> KeyedEntry::numbers(std::initializer_list<std::size_t> counts) const {
  std::vector<double> values;
  for (TextTable table(body, {.has_preamble = false, .first_line = line}); table.next_row();) {
    for (std::size_t i = 0; i < table.width(); ++i) values.push_back(table.finite_number(i));
  }
  if (std::ranges::contains(counts, values.size())) return values;
  throw InputError(std::format("line {} has {} for {}, which takes {}.", line, counted(values.size(), "value"),
                               excerpt(key), *counts.begin()));
}

Pose KeyedEntry::pose(std::initializer_list<std::size_t> counts) const {
  if (const auto rigid = pose_of_matrix(numbers(counts))) return *rigid;
  throw InputError(std::format("line {} is not a rigid pose: {} is scaled, mirrored or not in row-major order.", line,
                               excerpt(key)));
}

std::vector<KeyedEntry> read_keyed_text(std::span<const std::uint8_t> file) {
  constexpr std::string_view kAfterKey = " \t,;|=\":";
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  std::vector<KeyedEntry> entries;
  std::string_view rest = plain_text(file);
  for (std::size_t number = 1; !rest.empty(); ++number) {
    const std::string_view whole = take_line(rest);
    std::string_view line = whole.substr(std::min(whole.size(), whole.find_first_not_of(" \t\"")));
    if (line.empty() || !is_letter(line.front())) {
      if (!entries.empty()) entries.back().body = {entries.back().body.begin(), whole.end()};
      continue;
    }
    // A colon ends a key, but for the one inside g2o's "VERTEX_SE3:QUAT".
    std::size_t length = std::min(line.size(), line.find_first_of(kAfterKey));
    if (length + 1 < line.size() && line[length] == ':' && is_letter(line[length + 1]))
      length = std::min(line.size(), line.find_first_of(kAfterKey, length + 1));
    const std::string_view key = line.substr(0, length);
    std::size_t start = std::min(line.size(), line.find_first_not_of(kAfterKey, length));
    if (start > length + 1 && start < line.size() && line[start - 1] == '"') --start;  // it opens a quoted value
    entries.push_back({key, line.substr(start), number});
  }
  return entries;
}

const KeyedEntry* find_entry(std::span<const KeyedEntry> entries, const Names& keys) {
  for (const std::string_view key : keys) {
    const auto found = std::ranges::find_if(entries, [&](const KeyedEntry& entry) { return entry.is(key); });
    if (found != entries.end()) return &*found;
  }
  return nullptr;
}

}  // namespace stillmap

#include "core/formats/clouds/crs.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "core/formats/messages.h"
#include "core/formats/records.h"

namespace stillmap {
namespace {

enum GeoKey : std::uint16_t {
  kModelKey = 1024,
  kGeographicKey = 2048,
  kProjectedKey = 3072,
  kLinearUnitKey = 3076,
  kVerticalKey = 4096,
};

constexpr std::uint16_t kProjectedModel = 1;
constexpr std::uint16_t kUserDefinedCode = 32767;

/// How a text ends if a key has a value.
struct CrsNote {
  std::string_view text;
  std::uint16_t key;
  std::uint16_t value;
};

constexpr std::array kCrsNotes{CrsNote{" (degrees)", kModelKey, 2}, CrsNote{" (geocentric)", kModelKey, 3},
                               CrsNote{" (feet)", kLinearUnitKey, 9002}, CrsNote{" (US feet)", kLinearUnitKey, 9003}};

}  // namespace

std::string crs_from_geokeys(std::span<const std::uint8_t> directory) {
  std::map<std::uint16_t, std::uint16_t> keys;
  for (std::size_t at = 8; at + 8 <= directory.size(); at += 8) {
    const auto entry = load<std::array<std::uint16_t, 4>>(&directory[at]);  // key, where its value is, count, value
    if (entry[1] == 0) keys[entry[0]] = entry[3];
  }
  if (keys[kModelKey] == 0 && keys[kProjectedKey] == 0 && keys[kGeographicKey] == 0) return "";
  if (keys[kProjectedKey] != 0) keys[kModelKey] = kProjectedModel;
  if (keys[kModelKey] == 0) keys[kModelKey] = kCrsNotes[0].value;

  const auto is_code = [](std::uint16_t code) { return code > 0 && code < kUserDefinedCode; };
  const std::uint16_t code = keys[keys[kModelKey] == kProjectedModel ? kProjectedKey : kGeographicKey];
  std::string crs = is_code(code) ? std::format("EPSG:{}", code) : "user-defined";
  if (is_code(code) && is_code(keys[kVerticalKey])) crs += std::format("+{}", keys[kVerticalKey]);
  const auto note = std::ranges::find_if(kCrsNotes, [&](const CrsNote& each) { return keys[each.key] == each.value; });
  return note == kCrsNotes.end() ? crs : crs + std::string(note->text);
}

std::vector<std::uint16_t> geokeys_from_crs(std::string_view crs) {
  constexpr std::string_view kPrefix = "EPSG:";
  if (!crs.starts_with(kPrefix)) return {};
  std::map<std::uint16_t, std::uint64_t> keys{{kModelKey, kProjectedModel}};
  for (const CrsNote& note : kCrsNotes) {
    if (crs.ends_with(note.text)) keys[note.key] = note.value;
  }
  const std::string_view codes = crs.substr(0, crs.find(' ')).substr(kPrefix.size());
  const std::size_t plus = codes.find('+');
  const GeoKey horizontal = keys[kModelKey] == kProjectedModel ? kProjectedKey : kGeographicKey;
  keys[horizontal] = parse_count(codes.substr(0, plus)).value_or(0);
  if (plus != std::string_view::npos) keys[kVerticalKey] = parse_count(codes.substr(plus + 1)).value_or(0);

  std::vector<std::uint16_t> directory{1, 1, 0, static_cast<std::uint16_t>(keys.size())};
  for (const auto& [key, value] : keys) {
    if (value == 0 || value >= kUserDefinedCode) return {};
    directory.insert(directory.end(), {key, 0, 1, static_cast<std::uint16_t>(value)});
  }
  return directory;
}

bool is_wkt(std::string_view crs) { return crs.contains('['); }

bool is_self_contained(std::string_view crs) { return is_wkt(crs) || !geokeys_from_crs(crs).empty(); }

std::string crs_name(std::string_view crs) {
  if (is_wkt(crs) && crs.contains('"')) {
    crs.remove_prefix(crs.find('"') + 1);
    crs = crs.substr(0, crs.find('"'));
  }
  std::string name = valid_utf8(crs.substr(0, 100));
  std::erase_if(name, [](unsigned char c) { return c < ' '; });
  return name;
}

bool is_in_degrees(std::string_view crs, const Bounds& bounds) {
  if (!crs.empty()) return crs.ends_with(kCrsNotes[0].text) || (crs.contains("GEOGC") && !crs.contains("PROJC"));
  // Heights in metres over a patch of the globe make a needle, a long way from the origin for its width.
  if (bounds.isEmpty()) return false;
  const Vector3 reach = bounds.min().cwiseAbs().cwiseMax(bounds.max().cwiseAbs());
  const Vector3 size = bounds.sizes();
  return reach.head<2>().maxCoeff() <= 180 && size.head<2>().minCoeff() > 0 &&
         100 * size.head<2>().maxCoeff() < std::min(size.z(), reach.head<2>().maxCoeff());
}

bool is_in_feet(std::string_view crs) {
  const std::string lower = lower_case(crs);
  return lower.contains("foot") || lower.contains("feet");
}

std::string crs_comment(std::string_view marker, std::string_view crs) {
  if (!is_self_contained(crs)) return "";
  constexpr std::size_t kUsualLength = 160;  // some PLY readers fail on lines of over 1,024 bytes
  std::string text;
  for (const unsigned char c : crs) {
    // Headers are ASCII, and WKT often has a degree sign.
    text += c > '~' || c == '%' ? std::format("%{:02X}", c) : std::string(1, static_cast<char>(std::max<int>(c, ' ')));
  }
  std::string lines;
  for (std::string_view rest = trim(text); !rest.empty();) {
    const std::size_t close = rest.find("],", kUsualLength);
    const std::string_view part = close == std::string_view::npos ? rest : rest.substr(0, close + 2);
    lines += std::format("{} crs {}\n", marker, part);
    rest.remove_prefix(part.size());
  }
  return lines;
}

void read_crs_comment(std::string_view marker, std::string_view line, std::string& crs) {
  const std::string opening = std::format("{} crs ", marker);
  if (!line.starts_with(opening)) return;
  const std::string_view part = line.substr(opening.size());
  if (crs.empty() && !is_self_contained(part)) return;
  for (std::size_t i = 0; i < part.size(); ++i) {
    unsigned char byte = 0;
    const bool is_escape = part[i] == '%' && i + 2 < part.size() &&
                           std::from_chars(&part[i + 1], &part[i + 2] + 1, byte, 16).ptr == &part[i + 2] + 1;
    crs += is_escape ? static_cast<char>(byte) : part[i];
    i += is_escape ? 2 : 0;
  }
}

}  // namespace stillmap

#include "core/formats/messages.h"

#include "core/base/counted.h"
#include "core/base/json.h"

namespace stillmap {

std::string valid_utf8(std::string_view text) {
  return Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace)).get<std::string>();
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 40;
  std::size_t end = std::min(text.size(), kLongest);
  const auto is_inside_character = [&] { return (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U; };
  while (end < text.size() && end > kLongest - 3 && is_inside_character()) --end;
  return Json(valid_utf8(text.substr(0, end)) + (end < text.size() ? "..." : "")).dump();
}

std::string said_of_files(std::span<const std::string_view> paths, std::string_view predicate) {
  const std::string others =
      paths.size() == 1 ? "" : std::format(", like {},", counted(paths.size() - 1, "other scan"));
  return std::format("{}{} {}", paths.front(), others, predicate);
}

}  // namespace stillmap

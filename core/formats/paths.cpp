#include "core/formats/paths.h"

#include <algorithm>
#include <ranges>
#include <vector>

#include "core/formats/text.h"

namespace stillmap {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Removes the leading digits from `text`, and gives them without their leading zeros.
std::string_view take_number(std::string_view& text) {
  std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
  text.remove_prefix(digits.size());
  while (digits.starts_with('0')) digits.remove_prefix(1);
  return digits;
}

}  // namespace

std::string_view folder_of(std::string_view path) {
  const auto slash = path.rfind('/');
  return slash == std::string_view::npos ? "" : path.substr(0, std::max<std::size_t>(slash, 1));
}

std::string_view name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string extension_of(std::string_view path) {
  const std::string name = lower_case(name_of(path));
  if (name.ends_with(".pcd.bin")) return ".pcd.bin";
  const auto dot = name.rfind('.');
  return dot == std::string::npos ? "" : name.substr(dot);
}

std::string_view stem_of(std::string_view path) {
  const std::string_view name = name_of(path);
  return name.substr(0, name.size() - extension_of(path).size());
}

std::string path_in(std::string_view folder, std::string_view name) {
  return std::format("{}{}{}", folder, folder.empty() || folder.ends_with('/') ? "" : "/", name);
}

std::string resolve_path(std::string_view folder, std::string_view path) {
  const std::string whole = path.starts_with('/') ? std::string(path) : path_in(folder, path);
  std::vector<std::string> parts;
  for (const auto range : std::views::split(whole, '/')) {
    const std::string part(range.begin(), range.end());
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.push_back(part);
    }
  }
  return (whole.starts_with('/') ? "/" : "") + join(parts, "/");
}

bool natural_less(std::string_view a, std::string_view b) {
  constexpr std::size_t kStampDigits = 9;  // seconds since 1970; what follows their dot is a fraction
  std::string_view left = a;
  std::string_view right = b;
  bool in_fraction = false;
  while (!left.empty() && !right.empty()) {
    if (!in_fraction && is_digit(left.front()) && is_digit(right.front())) {
      const std::string_view x = take_number(left);
      const std::string_view y = take_number(right);
      if (x != y) return std::pair(x.size(), x) < std::pair(y.size(), y);
      in_fraction = x.size() >= kStampDigits && left.starts_with('.');
      continue;
    }
    if (left.front() != right.front()) return left.front() < right.front();
    in_fraction = in_fraction && (is_digit(left.front()) || left.front() == '.');
    left.remove_prefix(1);
    right.remove_prefix(1);
  }
  return left.empty() == right.empty() ? a < b : left.empty();
}

}  // namespace stillmap

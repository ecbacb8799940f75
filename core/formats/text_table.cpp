#include "core/formats/text_table.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/formats/messages.h"

namespace stillmap {
namespace {

constexpr std::size_t kSampleLines = 100;
constexpr auto kNowhere = std::string_view::npos;

bool is_comment(std::string_view line) {
  line = trim(line);
  if (!line.starts_with('#')) return line.starts_with("//") || line.starts_with('%');
  // A spreadsheet's error in the first cell must not hide its row.
  constexpr std::array kErrors{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
  return std::ranges::none_of(kErrors, [&](const char* error) { return line.starts_with(error); });
}

/// "Center X (m)" becomes "center_x", and "Yaw [degrees]" becomes "yaw_deg".
std::string column_key(std::string_view title) {
  std::string spaced = lower_case(title);
  std::ranges::replace_if(spaced, [](char c) { return std::string_view("_-.:()[]/").find(c) != kNowhere; }, ' ');
  std::vector<std::string> parts;
  for (const std::string_view word : words(spaced)) {
    if (!parts.empty() && (word == "m" || word == "rad")) continue;
    parts.emplace_back(word == "degrees" || word == "°" ? "deg" : word);
  }
  return join(parts, "_");
}

/// Digits in brackets or with thousands separators or, `under_header`, with a unit: refused as a number, but no title
/// either.
bool is_meant_as_number(std::string_view cell, bool under_header) {
  cell.remove_prefix(std::min(cell.size(), cell.find_first_not_of("-+('~$.")));
  return !cell.empty() && cell[0] >= '0' && cell[0] <= '9' &&
         (under_header || cell.find_first_not_of("0123456789.,') \u00A0\u202F\u2019") == kNowhere);
}

/// Where the quoted cell at the start of `text` closes. Two quotes in a row stand for one.
std::size_t closing_quote(std::string_view text) {
  std::size_t at = text.find('"', 1);
  while (at != kNowhere && text.substr(at).starts_with("\"\"")) at = text.find('"', at + 2);
  return at;
}

/// Like take_line, but goes on to the end of a quoted cell that has line breaks in it.
std::string_view take_row(std::string_view& text, char separator) {
  constexpr std::size_t kLongestCell = 1000;
  const std::string_view whole = text;
  const std::string_view line = take_line(text);
  if (line.find('"') == kNowhere || is_comment(line)) return line;
  for (std::size_t open = line.find('"'); open != kNowhere; open = line.find('"', open + 1)) {
    const std::size_t length = closing_quote(whole.substr(open, kLongestCell));
    if (length == kNowhere || (open > 0 && line[open - 1] != separator)) continue;
    open += length;
    if (open < line.size()) continue;
    text = whole.substr(open);
    return whole.substr(0, open + take_line(text).size());
  }
  return line;
}

/// Lengths are metres, and a header that says otherwise must not pass for a title.
void refuse_other_units(std::span<const std::string> header, std::span<const Names> columns) {
  for (const std::string& title : header) {
    const std::string key = column_key(title);
    const std::size_t split = key.rfind('_');
    if (split == kNowhere || !std::ranges::contains(words("mm cm km ft feet in"), key.substr(split + 1))) continue;
    const auto is_its = [&](const Names& names) { return std::ranges::contains(names, key.substr(0, split)); };
    if (std::ranges::any_of(columns, is_its))
      throw InputError(std::format("the column {} is not in metres; convert it, and rename it.", excerpt(title)));
  }
}

}  // namespace

TextTable::TextTable(std::string_view text, const Options& options) : rest_(text), line_(options.first_line - 1) {
  if (!options.one_column) choose_separator();
  if (options.has_preamble) read_preamble(options.one_column);
}

/// The separator is the one that yields the most numbers or, in a table without any, the most cells.
void TextTable::choose_separator() {
  std::pair<std::size_t, std::size_t> best_score;
  char best = ' ';
  for (const char candidate : {';', '\t', '|', ',', ' '}) {
    separator_ = candidate;
    std::size_t numbers = 0;
    std::size_t cells = 0;
    std::string_view sample = rest_;
    for (std::size_t lines = 0; lines < kSampleLines && !sample.empty();) {
      const std::string_view line = take_line(sample);
      if (is_comment(line) || trim(line).empty()) continue;
      split(line);
      numbers += number_count();
      // Thousands separators must not pass for the commas between cells.
      for (std::size_t i = 0; candidate == ';' && width() > 1 && i < width(); ++i)
        numbers += !is_number(i) && is_meant_as_number(cell(i), false) ? 1 : 0;
      cells += width();
      ++lines;
    }
    const std::pair score(numbers, numbers == 0 ? cells : 0);
    if (score > best_score) best_score = score, best = candidate;
  }
  separator_ = best;
}

void TextTable::read_preamble(bool one_column) {
  std::size_t width_above = 0;
  for (std::string_view ahead = rest_; !ahead.empty(); rest_ = ahead, ++line_) {
    const std::string_view line = take_row(ahead, separator_);
    if (is_comment(line)) {
      preamble_.push_back({line.substr(std::min(line.size(), line.find_first_not_of("#/% \t"))), true});
      continue;
    }
    split(line);
    const bool is_row_count = !one_column && width() == 1 && parse_count(cell(0)) && !ahead.empty();
    std::size_t numbers = 0;
    for (std::size_t i = 0; i < width(); ++i)
      numbers += is_number(i) || is_meant_as_number(cell(i), width() == width_above) ? 1 : 0;
    const bool is_damaged_row = width() == width_above && 2 * numbers > width();
    if (!is_row_count && (is_number(0) || is_damaged_row || (numbers >= 3 && 3 * numbers > width()))) {
      first_width_ = width();
      return;
    }
    if (width() > 0) preamble_.push_back({line, false}), width_above = width();
  }
}

void TextTable::split(std::string_view line) {
  cells_.clear();
  const char separator = separator_;
  const auto ends_cell = [separator](char c) { return c == separator || (separator == ' ' && c == '\t'); };
  while (!line.empty()) {
    while (!line.empty() && (line.front() == ' ' || (line.front() == '\t' && separator != '\t'))) line.remove_prefix(1);
    if (line.starts_with("# ")) break;
    const std::size_t quote = line.starts_with('"') ? closing_quote(line) : kNowhere;
    const std::string_view tail = line.substr(quote == kNowhere ? 0 : quote);
    const std::string_view whole(line.begin(), std::ranges::find_if(tail, ends_cell));
    const bool is_quoted = quote != kNowhere && trim(whole).size() == quote + 1;
    cells_.push_back(trim(is_quoted ? whole.substr(1, quote - 1) : whole));
    line.remove_prefix(std::min(line.size(), whole.size() + 1));
  }
  while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
}

bool TextTable::find_header(std::span<const Names> columns) {
  const auto adopt = [&](std::string_view line) {
    split(line);
    header_line_ = line;
    header_.clear();
    for (std::size_t i = 0; i < width(); ++i) header_.push_back(text(i));
  };
  for (const Heading& heading : preamble_ | std::views::reverse) {
    adopt(heading.line);
    if (heading.is_comment && first_width_ != 0 && width() != first_width_) continue;
    if (std::ranges::all_of(columns, [&](const Names& names) { return column(names).has_value(); })) return true;
    refuse_other_units(header_, columns);
  }
  for (const Heading& heading : preamble_ | std::views::reverse) {
    adopt(heading.line);
    if (!heading.is_comment && width() == first_width_) return false;
  }
  adopt("");
  return false;
}

std::optional<std::size_t> TextTable::column(const Names& names) const {
  for (const std::string_view name : names) {
    const auto is_match = [&](const std::string& title) { return column_key(title) == name; };
    const auto found = std::ranges::find_if(header_, is_match);
    if (found != header_.end()) return found - header_.begin();
  }
  return std::nullopt;
}

bool TextTable::next_row() {
  while (!rest_.empty()) {
    const std::string_view line = take_row(rest_, separator_);
    line_ += 1 + static_cast<std::size_t>(std::ranges::count(line, '\n'));
    if (is_comment(line) || line == header_line_) continue;  // files that were joined repeat their header
    split(line);
    if (width() > 0) return true;
  }
  cells_.clear();
  return false;
}

std::string TextTable::text(std::size_t column) const {
  std::string value = valid_utf8(cell(column));
  for (auto at = value.find("\"\""); at != kNowhere; at = value.find("\"\"", at + 1)) value.erase(at, 1);
  return value;
}

bool TextTable::is_number(std::size_t column) const {
  return parse_number(cell(column)) || parse_number(cell(column), ',');
}

std::size_t TextTable::number_count() const {
  std::size_t count = 0;
  for (std::size_t i = 0; i < width(); ++i) count += is_number(i) ? 1 : 0;
  return count;
}

double TextTable::number(std::size_t column) {
  const std::string_view value = cell(column);
  if (decimal_mark_ == 0) {
    if (const auto mark = value.find_first_of(".,"); mark != kNowhere && is_number(column)) decimal_mark_ = value[mark];
  }
  if (const auto parsed = parse_number(value, decimal_mark_ == ',' ? ',' : '.')) return *parsed;
  if (value.empty()) refuse(std::format("has no value for {}", column_title(column)));
  refuse(std::format(
      "has {} for {}, {}", excerpt(value), column_title(column),
      is_number(column) ? "but earlier numbers use the other decimal mark" : "which is not a plain number"));
}

double TextTable::finite_number(std::size_t column) {
  const double value = number(column);
  if (std::isfinite(value)) return value;
  refuse(std::format("has {} for {}, which is not finite", excerpt(cell(column)), column_title(column)));
}

void TextTable::check_width(std::size_t columns) const {
  if (width() <= columns) return;
  refuse(std::format("has {} for {}{}", counted(width(), "value"), counted(columns, "column"),
                     separator_ == ',' ? ", perhaps because commas also mark decimals" : ""));
}

std::string TextTable::column_title(std::size_t column) const {
  if (column < header_.size() && !header_[column].empty()) return excerpt(header_[column]);
  return std::format("column {}", column + 1);
}

void TextTable::refuse(std::string_view cause) const { throw InputError(std::format("line {} {}.", line_, cause)); }

}  // namespace stillmap

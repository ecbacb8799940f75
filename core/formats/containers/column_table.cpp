#include "core/formats/containers/column_table.h"

#include <algorithm>
#include <utility>

#include "core/formats/messages.h"

namespace stillmap {
namespace {

constexpr std::string_view kColumnsMagic = "COLUMNS1";
constexpr std::size_t kColumnsOpening = kColumnsMagic.size() + sizeof(std::uint32_t);
constexpr Scalar kHalf{'F', 2};

[[noreturn]] void refuse_packing() { throw InputError("the columns that were read from the file are damaged."); }

/// Exact. Scaling by 2^112 moves the exponent's bias from 15 to 127, and normalises what was subnormal.
float widen_half(std::uint16_t half) {
  const std::uint32_t magnitude = (half & 0x7FFFU) << 13U;
  const std::uint32_t bits = (half & 0x7C00U) == 0x7C00U
                                 ? magnitude | 0x7F800000U
                                 : std::bit_cast<std::uint32_t>(std::bit_cast<float>(magnitude) * 0x1p112F);
  return std::bit_cast<float>(bits | ((half & 0x8000U) << 16U));
}

/// Calls `use` with each row's index and value.
template <class Use>
void for_each_value(Scalar type, std::span<const std::uint8_t> values, const Use& use) {
  const std::size_t rows = values.size() / type.size;
  if (type == kHalf) {
    for (std::size_t row = 0; row < rows; ++row) use(row, widen_half(load<std::uint16_t>(&values[2 * row])));
    return;
  }
  type.visit([&]<class T>(T) {
    for (std::size_t row = 0; row < rows; ++row) use(row, load<T>(&values[row * sizeof(T)]));
  });
}

}  // namespace

Bytes pack_columns(std::size_t rows, std::span<const Column> columns) {
  Json listed = Json::array();
  std::size_t size = kColumnsOpening;
  for (const Column& column : columns) {
    listed.push_back({{"name", column.name},
                      {"type", column.type},
                      {"texts", column.texts},
                      {"has_missing", !column.missing.empty()}});
    size += column.values.size() + column.missing.size();
    for (const auto part : column.lent) size += part.size();
  }
  const std::string header =
      Json{{"rows", rows}, {"columns", listed}}.dump(-1, ' ', false, Json::error_handler_t::replace);
  Bytes packed(size + header.size());
  std::uint8_t* next = std::ranges::copy(kColumnsMagic, packed.data()).out;
  store(next, static_cast<std::uint32_t>(header.size()));
  next = std::ranges::copy(header, packed.data() + kColumnsOpening).out;
  for (const Column& column : columns) {
    next = std::ranges::copy(column.values, next).out;
    for (const auto part : column.lent) next = std::ranges::copy(part, next).out;
    next = std::ranges::copy(column.missing, next).out;
  }
  return packed;
}

ColumnTable::ColumnTable(Bytes packed) : packed_(std::make_shared<const Bytes>(std::move(packed))) {
  const std::string_view text = as_text(*packed_);
  if (text.starts_with("FEA1")) throw InputError("the file is Feather version 1; save it as version 2.");
  if (text.size() < kColumnsOpening || !text.starts_with(kColumnsMagic))
    throw InputError("the file is not a Feather file.");
  const auto length = load<std::uint32_t>(packed_->data() + kColumnsMagic.size());
  if (length > text.size() - kColumnsOpening) refuse_packing();
  auto rest = std::span(*packed_).subspan(kColumnsOpening + length);
  try {
    const Json header = Json::parse(text.substr(kColumnsOpening, length));
    rows_ = header.at("rows").get<std::size_t>();
    for (const Json& column : header.at("columns")) add(column, rest);
  } catch (const Json::exception&) {
    refuse_packing();
  }
}

void ColumnTable::add(const Json& column, std::span<const std::uint8_t>& rest) {
  const auto take = [&](std::size_t width) {
    if (rows_ > rest.size() / width) refuse_packing();
    return std::exchange(rest, rest.subspan(rows_ * width)).first(rows_ * width);
  };
  Stored stored{.name = column.at("name").get<std::string>()};
  const auto type = column.at("type").get<std::string>();
  if (type == "text") {
    stored.texts = column.at("texts").get<std::vector<std::string>>();
    stored.values = take(sizeof(std::uint32_t));
  } else if (!type.empty()) {
    stored.type = Scalar{type.front(), static_cast<std::size_t>(type.back() - '0')};
    if (!stored.type->is_valid() && stored.type != kHalf) refuse_packing();
    stored.values = take(stored.type->size);
  }
  if (column.at("has_missing").get<bool>()) stored.missing = take(1);
  columns_.push_back(std::move(stored));
}

const ColumnTable::Stored* ColumnTable::find(std::string_view name) const {
  const auto found =
      std::ranges::find(columns_, lower_case(name), [](const Stored& column) { return lower_case(column.name); });
  return found == columns_.end() ? nullptr : &*found;
}

bool ColumnTable::has(std::string_view name) const { return find(name) != nullptr; }

const ColumnTable::Stored& ColumnTable::complete(std::string_view name) const {
  const Stored* column = find(name);
  if (column == nullptr) throw InputError(std::format("there is no column {}.", name));
  if (const auto gap = std::ranges::find(column->missing, 1); gap != column->missing.end())
    throw InputError(std::format("row {} has no {}.", gap - column->missing.begin() + 1, name));
  return *column;
}

std::vector<double> ColumnTable::numbers(std::string_view name) const {
  const Stored& column = complete(name);
  if (!column.type) throw InputError(std::format("the column {} must hold numbers.", name));
  std::vector<double> all(rows_);
  for_each_value(*column.type, column.values,
                 [&](std::size_t row, auto value) { all[row] = static_cast<double>(value); });
  return all;
}

std::vector<std::int64_t> ColumnTable::integers(std::string_view name) const {
  const Stored& column = complete(name);
  if (!column.type || column.type->kind == 'F')
    throw InputError(std::format("the column {} must hold integers.", name));
  std::vector<std::int64_t> all(rows_);
  for_each_value(*column.type, column.values, [&]<class T>(std::size_t row, T value) {
    if constexpr (std::is_integral_v<T>) {
      if (!std::in_range<std::int64_t>(value))
        throw InputError(std::format("row {} has too large a {}.", row + 1, name));
      all[row] = +value;
    }
  });
  return all;
}

std::vector<std::string> ColumnTable::texts(std::string_view name) const {
  const Stored& column = complete(name);
  if (!column.texts) throw InputError(std::format("the column {} must hold text.", name));
  std::vector<std::string> all(rows_);
  for (std::size_t row = 0; row < rows_; ++row) {
    const auto index = load<std::uint32_t>(&column.values[row * sizeof(std::uint32_t)]);
    if (index >= column.texts->size()) refuse_packing();
    all[row] = (*column.texts)[index];
  }
  return all;
}

Records ColumnTable::records() const {
  Records records;
  std::vector<const Stored*> numeric;
  for (const Stored& column : columns_) {
    if (!column.type) {
      records.warnings.push_back(
          std::format("has a column {} that does not hold plain numbers, and is left out.", excerpt(column.name)));
      continue;
    }
    records.schema.add(column.name, column.type == kHalf ? kFloat32 : *column.type);
    numeric.push_back(&column);
  }
  records.schema.locate_axes();
  const std::size_t stride = records.schema.stride;
  records.count = rows_;
  records.bytes.resize(rows_ * stride);
  for (const IndexRange rows : split_range(rows_, 1024)) {  // so that the records stay in cache from column to column
    for (std::size_t i = 0; i < numeric.size(); ++i) {
      const Scalar type = *numeric[i]->type;
      for_each_value(type, numeric[i]->values.subspan(rows.begin * type.size, rows.size() * type.size),
                     [first = records.row(rows.begin) + records.schema.fields[i].offset, stride](
                         std::size_t row, auto value) { store(first + row * stride, value); });
    }
  }
  for (std::size_t i = 0; i < numeric.size() && rows_ > 0; ++i) {
    const Stored& column = *numeric[i];
    std::uint8_t* const first = records.row(0) + records.schema.fields[i].offset;
    if (column.missing.empty()) continue;
    if (column.type->kind != 'F')
      records.warnings.push_back(std::format("has rows with no {}, which become 0.", excerpt(column.name)));
    records.schema.fields[i].type.visit([&]<class T>(T) {
      for (std::size_t row = 0; row < rows_; ++row) {
        if (column.missing[row] != 0) store(first + row * stride, std::numeric_limits<T>::quiet_NaN());
      }
    });
  }
  return records;
}

bool is_feather(std::span<const std::uint8_t> file) { return as_text(file).starts_with("ARROW1"); }

Records read_feather(Bytes packed) { return ColumnTable(std::move(packed)).records(); }

}  // namespace stillmap

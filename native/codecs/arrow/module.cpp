#include "native/codecs/arrow/module.h"

#include <arrow/array.h>
#include <arrow/io/memory.h>
#include <arrow/ipc/reader.h>
#include <arrow/record_batch.h>

#include <bit>
#include <unordered_map>
#include <utility>

#include "core/formats/containers/unpacked_limit.h"

namespace stillmap::cli {
namespace {

using arrow::Type;

bool is_text(Type::type id) { return arrow::is_string(id) || id == Type::STRING_VIEW; }

/// As Column::type spells it. Times and dates are the integers that they are stored as.
std::string type_name(const arrow::DataType& type) {
  const Type::type id = type.id();
  if (id == Type::DICTIONARY)
    return is_text(static_cast<const arrow::DictionaryType&>(type).value_type()->id()) ? "text" : "";
  if (is_text(id)) return "text";
  if (id == Type::BOOL) return "U1";
  const std::string size = std::to_string(type.byte_width());
  if (arrow::is_floating(id)) return "F" + size;
  if (arrow::is_unsigned_integer(id)) return "U" + size;
  return arrow::is_signed_integer(id) || arrow::is_temporal(id) || id == Type::DURATION ? "I" + size : "";
}

std::string_view text_at(const arrow::Array& array, std::int64_t row) {
  if (array.IsNull(row)) return {};
  if (array.type_id() == Type::STRING) return static_cast<const arrow::StringArray&>(array).GetView(row);
  if (array.type_id() == Type::LARGE_STRING) return static_cast<const arrow::LargeStringArray&>(array).GetView(row);
  if (array.type_id() == Type::STRING_VIEW) return static_cast<const arrow::StringViewArray&>(array).GetView(row);
  const auto& coded = static_cast<const arrow::DictionaryArray&>(array);
  return text_at(*coded.dictionary(), coded.GetValueIndex(row));
}

Column to_column(const arrow::Field& field, const arrow::ArrayVector& parts) {
  Column column{.name = field.name(), .type = type_name(*field.type())};
  if (column.type.empty()) return column;
  const bool has_missing = std::ranges::any_of(parts, [](const auto& part) { return part->null_count() > 0; });
  std::unordered_map<std::string_view, std::uint32_t> indices;
  for (const auto& part : parts) {
    const std::int64_t rows = part->length();
    if (column.type == "text") {
      for (std::int64_t row = 0; row < rows; ++row) {
        const auto [entry, is_new] = indices.emplace(text_at(*part, row), indices.size());
        if (is_new) column.texts.emplace_back(entry->first);
        std::ranges::copy(std::bit_cast<std::array<std::uint8_t, 4>>(entry->second), std::back_inserter(column.values));
      }
    } else if (part->type_id() == Type::BOOL) {
      for (std::int64_t row = 0; row < rows; ++row)
        column.values.push_back(static_cast<const arrow::BooleanArray&>(*part).Value(row) ? 1 : 0);
    } else if (rows > 0) {
      const int width = field.type()->byte_width();
      column.lent.emplace_back(part->data()->GetValues<std::uint8_t>(1, part->offset() * width), rows * width);
    }
    for (std::int64_t row = 0; has_missing && row < rows; ++row) column.missing.push_back(part->IsNull(row) ? 1 : 0);
  }
  return column;
}

struct Lender {
  explicit Lender(std::int64_t limit) : memory(arrow::default_memory_pool(), limit) {}

  arrow::CappedMemoryPool memory;
  std::vector<arrow::ArrayVector> parts;  // by column
};

arrow::Status read_table(std::span<const std::uint8_t> file, ArrowTable& table) {
  const auto limit = static_cast<std::int64_t>(unpacked_limit(file.size()));
  const auto lender = std::make_shared<Lender>(limit);
  table.lender = lender;
  auto& [memory, parts] = *lender;
  arrow::ipc::IpcReadOptions options;
  options.memory_pool = &memory;
  options.use_threads = false;
  arrow::io::BufferReader source(std::make_shared<arrow::Buffer>(file.data(), std::ssize(file)));
  ARROW_ASSIGN_OR_RAISE(const auto reader, arrow::ipc::RecordBatchFileReader::Open(&source, options));
  const arrow::FieldVector fields = reader->schema()->fields();
  parts.resize(fields.size());
  for (int index = 0; index < reader->num_record_batches(); ++index) {
    ARROW_ASSIGN_OR_RAISE(const auto batch, reader->ReadRecordBatch(index));
    ARROW_RETURN_NOT_OK(batch->ValidateFull());
    table.rows += static_cast<std::size_t>(batch->num_rows());
    if (std::cmp_greater(table.rows, limit)) return arrow::Status::OutOfMemory("rows");
    for (std::size_t i = 0; i < fields.size(); ++i) parts[i].push_back(batch->columns()[i]);
  }
  for (std::size_t i = 0; i < fields.size(); ++i) table.columns.push_back(to_column(*fields[i], parts[i]));
  return arrow::Status::OK();
}

}  // namespace
}  // namespace stillmap::cli

void stillmap_read_arrow(const std::uint8_t* file, std::size_t size, stillmap::cli::ArrowTable* table) {
  const arrow::Status status = stillmap::cli::read_table({file, size}, *table);
  if (status.IsOutOfMemory()) {
    table->failure = "it claims far more than it can hold";
  } else if (!status.ok()) {
    table->failure = status.message().substr(0, status.message().find('\n'));
  }
}

#pragma once

#include "core/base/thread_pool.h"
#include "core/formats/records.h"
#include "core/formats/text_table.h"

// Turns the rows of a text table into records quickly, for every format that stores points as text.
namespace stillmap {

struct RowLayout {
  struct Cell {
    Scalar type{0, 0};  // of size 0 for a cell that is passed over
    std::size_t offset = 0;
    bool may_be_empty = false;  // and then is NaN
  };

  Schema schema;
  std::vector<Cell> cells;
  bool has_counts = false;  // a row of one whole number says how many rows follow it

  /// A cell for each number of the schema.
  static RowLayout of(Schema schema);

  /// Gives these fields other types.
  void retype(std::span<const std::size_t> fields, std::span<const Scalar> types);
};

struct TextRows {
  Records records;
  std::uint64_t claimed = 0;  // by rows of counts
};

/// Reads the rest of the table, on the pool's threads if there is one. The result does not depend on that.
TextRows read_rows(TextTable table, const RowLayout& layout, ThreadPool* pool);

/// The same for the `claimed` rows that a header declares, with their types. Coordinates that float32 would move by
/// over a millimetre keep their digits, since text often has UTM under that type.
Records read_declared_rows(const TextTable& table, RowLayout layout, std::uint64_t claimed, ThreadPool* pool);

}  // namespace stillmap

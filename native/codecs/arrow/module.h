#pragma once

#include "core/formats/containers/column.h"

// Arrow takes longer to load than most commands take to run, so it sits in a module that only Feather files load.
namespace stillmap::cli {

struct ArrowTable {
  std::size_t rows = 0;
  std::shared_ptr<void> lender;  // keeps what the columns were lent
  std::vector<Column> columns;
  std::string failure;  // empty unless the file cannot be read
};

}  // namespace stillmap::cli

extern "C" void stillmap_read_arrow(const std::uint8_t* file, std::size_t size, stillmap::cli::ArrowTable* table);

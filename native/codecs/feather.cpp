#include "core/formats/containers/column_table.h"
#include "core/formats/messages.h"
#include "native/codecs/arrow/module.h"
#include "native/codecs/containers.h"
#include "native/modules.h"

namespace stillmap::cli {

Bytes unpack_feather(std::span<const std::uint8_t> file) {
  if (!is_feather(file.last(6)) || file.size() < 16) throw InputError("the file is cut short: it has no footer.");
  static auto* const read_arrow =
      load_from_module<decltype(stillmap_read_arrow)>("arrow", "stillmap_read_arrow", "Feather", "Apache Arrow");
  ArrowTable table;
  read_arrow(file.data(), file.size(), &table);
  if (!table.failure.empty()) throw InputError(std::format("the file is damaged ({}).", valid_utf8(table.failure)));
  return pack_columns(table.rows, table.columns);
}

}  // namespace stillmap::cli

#include "native/codecs/containers.h"

#include "core/formats/containers/column_table.h"
#include "core/formats/containers/laz.h"

namespace stillmap::cli {

Bytes unpack(Bytes file, ThreadPool& pool) {
  if (is_laz(file)) return unpack_laz(file, pool);
  if (is_feather(file)) return unpack_feather(file);
  return file;
}

}  // namespace stillmap::cli

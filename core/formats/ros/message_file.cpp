#include "core/formats/ros/message_file.h"

#include <ranges>

#include "core/formats/clouds/pcd.h"
#include "core/formats/clouds/record_copier.h"

namespace stillmap::ros {

Bytes as_pcd(const Records& records, const Pose& viewpoint) {
  const std::vector rows(std::from_range, std::views::iota(0U, static_cast<std::uint32_t>(records.count)));
  const Records packed = copy_records(records, rows, plain_schema(records.schema), Pose::Identity());
  Bytes file = to_bytes(binary_pcd_header(packed.schema, packed.count, viewpoint));
  file.insert(file.end(), packed.row(0), packed.row(packed.count));
  return file;
}

}  // namespace stillmap::ros

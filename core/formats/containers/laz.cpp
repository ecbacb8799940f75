#include "core/formats/containers/laz.h"

#include "core/formats/clouds/las_layout.h"
#include "core/formats/containers/byte_reader.h"
#include "core/formats/containers/unpacked_limit.h"

namespace stillmap {
namespace {

using LazFile = std::span<const std::uint8_t>;

constexpr std::uint8_t kCompressedBits = 0xC0;
constexpr const char* kEndsInHeader = "the file ends inside its header.";

/// The bytes of each point format that laz-perf reads. The others hold waveforms.
constexpr std::array<std::size_t, 9> kLazRecordBytes{20, 28, 26, 34, 0, 0, 30, 36, 38};

bool is_layered(const LazPlan& plan) { return plan.point_format >= 6; }

struct CopiedRecords {
  std::uint32_t count = 0;
  LazFile laszip;  // the content of the record that describes the compression
};

/// Copies variable-length records, less those that describe the compressed points.
template <class Length>
CopiedRecords copy_laz_records(ByteReader records, std::uint32_t count, Bytes& to) {
  CopiedRecords copied;
  for (std::uint32_t i = 0; i < count; ++i) {
    const LazFile header = records.take(52 + sizeof(Length));
    const LazFile content = records.take(load<Length>(&header[20]));
    std::string_view owner = as_text(header.subspan(2, 16));
    owner = owner.substr(0, owner.find('\0'));
    if (owner == "laszip encoded") {
      copied.laszip = content;
    } else if (owner != "copc") {
      to.insert(to.end(), header.data(), content.data() + content.size());
      ++copied.count;
    }
  }
  return copied;
}

void read_compression(LazFile laszip, LazPlan& plan) {
  ByteReader record(laszip, "the points are marked as compressed, but no record says how.");
  const std::uint16_t version = is_layered(plan) ? 3 : 2;
  bool is_known = record.read<std::uint16_t>() == version;
  record.take(10);
  const auto chunk_points = record.read<std::uint32_t>();
  plan.chunk_points = chunk_points == std::numeric_limits<std::uint32_t>::max() ? 0 : chunk_points;
  record.take(16);
  std::size_t bytes = 0;
  for (auto items = record.read<std::uint16_t>(); items > 0; --items) {
    record.take(2);
    bytes += record.read<std::uint16_t>();
    is_known = record.read<std::uint16_t>() == version && is_known;
  }
  if (!is_known)
    throw InputError("the points are compressed in a way that laz-perf does not read; convert the file to LAS.");
  if (bytes != plan.record_bytes)
    throw InputError(
        std::format("the header gives a point {} bytes, but its fields take {}.", plan.record_bytes, bytes));
}

void find_chunks(LazFile file, std::size_t point_offset, LazPlan& plan) {
  auto table = ByteReader(file.subspan(point_offset), kEndsInHeader).read<std::uint64_t>();
  // A writer that could not go back puts the offset last.
  if (table == std::numeric_limits<std::uint64_t>::max()) table = load<std::uint64_t>(file.last(8).data());
  plan.first_chunk = point_offset + 8;
  if (table < plan.first_chunk) throw InputError("the file has no chunk table, so it was not finished.");
  if (table >= file.size() - 8) {
    throw InputError(std::format("the file is cut short: it ends at byte {}, but its chunk table starts at byte {}.",
                                 file.size(), table));
  }
  plan.chunk_table = static_cast<std::size_t>(table);
  plan.chunks = load<std::uint32_t>(&file[plan.chunk_table + 4]);
  if (plan.chunks > (plan.chunk_table - plan.first_chunk) / plan.record_bytes + 1)
    throw InputError(
        std::format("the chunk table claims {}, which the file cannot hold.", counted(plan.chunks, "chunk")));
}

/// A layered chunk starts with one plain point, its number of points, and the size of each layer.
std::uint64_t count_layered_points(LazFile file, const LazPlan& plan) {
  const std::size_t layers = 9 + static_cast<std::size_t>(plan.point_format - 6) + plan.extra_bytes;
  ByteReader chunks(file.first(plan.chunk_table).subspan(plan.first_chunk), "a chunk claims more than the file holds.");
  std::uint64_t points = 0;
  for (std::size_t chunk = 0; chunk < plan.chunks && chunks.left() > 0; ++chunk) {
    chunks.take(plan.record_bytes);
    points += chunks.read<std::uint32_t>();
    std::uint64_t bytes = 0;
    for (std::size_t layer = 0; layer < layers; ++layer) bytes += chunks.read<std::uint32_t>();
    chunks.take(bytes);
  }
  return points;
}

void check_point_claim(LazFile file, const LazPlan& plan) {
  std::uint64_t most = unpacked_limit(file.size()) / plan.record_bytes;
  if (plan.chunk_points > 0) most = std::min(most, std::uint64_t{plan.chunk_points} * plan.chunks);
  if (is_layered(plan)) most = std::min(most, count_layered_points(file, plan));
  if (plan.points > most)
    throw InputError(
        std::format("the header claims {}, but the file holds at most {}.", counted(plan.points, "point"), most));
}

}  // namespace

bool is_laz(LazFile file) {
  return file.size() > las::kPointFormat && as_text(file).starts_with("LASF") &&
         (file[las::kPointFormat] & kCompressedBits) != 0;
}

LazPlan plan_laz(LazFile file) {
  if (file.size() < las::kEndOfOldHeader) throw InputError(kEndsInHeader);
  const bool is_extended = file[las::kMinorVersion] >= 4;
  const std::size_t header_size = load<std::uint16_t>(&file[las::kHeaderSize]);
  const std::size_t point_offset = load<std::uint32_t>(&file[las::kPointOffset]);
  if (point_offset > file.size()) throw InputError(kEndsInHeader);
  if (header_size < (is_extended ? las::kReturnCounts : las::kEndOfOldHeader) || header_size > point_offset)
    throw InputError("the header gives an impossible size for itself.");

  LazPlan plan{.head = Bytes(file.data(), file.data() + header_size),
               .point_format = file[las::kPointFormat] & ~kCompressedBits,
               .record_bytes = load<std::uint16_t>(&file[las::kPointSize]),
               .points = is_extended ? load<std::uint64_t>(&file[las::kPointCount]) : 0};
  if (plan.points == 0) plan.points = load<std::uint32_t>(&file[las::kOldPointCount]);
  const auto format = static_cast<std::size_t>(plan.point_format);
  if (format >= kLazRecordBytes.size() || kLazRecordBytes[format] == 0)
    throw InputError(std::format("laz-perf does not read point format {}; convert the file to LAS.", format));
  if (plan.record_bytes < kLazRecordBytes[format])
    throw InputError(std::format("{} bytes are too few for a point of format {}.", plan.record_bytes, format));
  plan.extra_bytes = plan.record_bytes - kLazRecordBytes[format];

  const CopiedRecords records = copy_laz_records<std::uint16_t>(
      {file.first(point_offset).subspan(header_size), "the header claims more records than come before the points."},
      load<std::uint32_t>(&file[las::kRecordCount]), plan.head);
  read_compression(records.laszip, plan);
  if (plan.points > 0) {
    find_chunks(file, point_offset, plan);
    check_point_claim(file, plan);
  }
  plan.head[las::kPointFormat] = static_cast<std::uint8_t>(format);
  store(&plan.head[las::kRecordCount], records.count);
  store(&plan.head[las::kPointOffset], static_cast<std::uint32_t>(plan.head.size()));

  if (const auto count = is_extended ? load<std::uint32_t>(&file[las::kExtendedCount]) : 0; count > 0) {
    ByteReader rest(file, "the file is cut short inside the records that follow its points.");
    rest.take(load<std::uint64_t>(&file[las::kExtendedOffset]));
    store(&plan.head[las::kExtendedCount], copy_laz_records<std::uint64_t>(rest, count, plan.tail).count);
    store<std::uint64_t>(&plan.head[las::kExtendedOffset], plan.head.size() + plan.points * plan.record_bytes);
  }
  return plan;
}

}  // namespace stillmap

#include "core/formats/clouds/bin.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "core/formats/messages.h"

namespace stillmap {
namespace {

constexpr std::size_t kSampleFloats = 2400;
constexpr std::size_t kFewestToJudge = 160;

Schema bin_schema(std::size_t columns) {
  constexpr std::array kNames{"x", "y", "z", "intensity", "ring"};
  Schema schema;
  for (std::size_t column = 0; column < columns; ++column) schema.add(kNames[column], kFloat32);
  return schema;
}

/// Floats from the middle of the file, starting where rows of four and of five both start.
std::vector<float> sample_floats(const Bytes& file) {
  const std::size_t total = file.size() / 4;
  std::vector<float> sample(std::min(total, kSampleFloats));
  const std::size_t first = (total - sample.size()) / 40 * 20;
  for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = load<float>(&file[4 * (first + i)]);
  return sample;
}

/// How much values differ from those a row later. It is least for the true row length.
float roughness(const std::vector<float>& values, std::size_t columns) {
  float sum = 0;
  for (std::size_t i = columns; i < values.size(); ++i) {
    const float step = std::abs(values[i] - values[i - columns]);
    sum += std::isfinite(step) ? std::min(step, 100.0F) : 0;
  }
  return sum;
}

/// Within 0.06 of log(1 + |value|), read off the bits, as every file of a drive is judged each time that it is read.
float log_magnitude(float value) {
  constexpr float kPerBit = std::numbers::ln2_v<float> / (1 << 23);
  if (!(std::abs(value) < kStrayReach)) return 0;
  return kPerBit * static_cast<float>(std::bit_cast<int>(1 + std::abs(value)) - std::bit_cast<int>(1.0F));
}

/// How much of the spread of the magnitudes lies between columns. It tells rows apart in any order.
double column_contrast(const std::vector<float>& magnitudes, std::size_t columns) {
  const std::size_t rows = magnitudes.size() / columns;
  double total = 0, squares = 0, between = 0;
  for (std::size_t column = 0; column < columns; ++column) {
    double sum = 0;
    for (std::size_t row = 0; row < rows; ++row) {
      const double size = magnitudes[(row * columns) + column];
      sum += size, squares += size * size;
    }
    total += sum, between += sum * sum / static_cast<double>(rows);
  }
  const double level = total * total / static_cast<double>(rows * columns);
  return (between - level) / (squares - level + 1);
}

bool has_ring_column(const std::vector<float>& values) {
  const auto is_whole = [](float value) { return value == std::floor(value); };
  for (std::size_t i = 4; i < values.size(); i += 5) {
    if (!is_whole(values[i]) || values[i] < 0 || values[i] > 255) return false;
  }
  return std::ranges::any_of(values, [&](float value) { return std::isfinite(value) && !is_whole(value); });
}

/// Other types, taken as float32, have exponents of every size. 1e30 and above stand for missing returns.
bool has_wild_values(const std::vector<float>& values) {
  const auto is_wild = [](float value) { return std::abs(value) > kStrayReach && std::abs(value) < 1e29; };
  return 20 * std::ranges::count_if(values, is_wild) > std::ssize(values);
}

std::size_t count_columns(const Bytes& file, std::size_t expected) {
  std::vector<float> sample = sample_floats(file);
  if (sample.size() < kFewestToJudge)
    return file.size() % (4 * expected) != 0 && file.size() % 20 == 0 && has_ring_column(sample) ? 5 : expected;
  if (has_ring_column(sample)) return 5;
  if (has_wild_values(sample)) throw InputError("the file does not hold float32 points; it may hold float64 ones.");
  const float as_expected = roughness(sample, expected);
  for (const std::size_t columns : {4, 5, 3, 6, 7}) {
    if (2 * roughness(sample, columns) < as_expected) return columns;
  }
  std::ranges::transform(sample, sample.begin(), log_magnitude);
  std::size_t best = expected;
  double to_beat = 1.5 * column_contrast(sample, expected) + 0.1;
  for (const std::size_t columns : {3, 4, 5, 6, 7}) {
    const double contrast = column_contrast(sample, columns);
    if (contrast > to_beat) best = columns, to_beat = contrast + 0.05;
  }
  return best;
}

Records read_bin(Bytes file, std::size_t expected) {
  const std::string_view opening = as_text(file).substr(0, 256);
  if (opening.starts_with("CCB2")) throw InputError("this is CloudCompare's own format; save it as PLY, LAS or PCD.");
  const auto is_printable = [](char c) { return (c >= ' ' && c <= '~') || c == '\n' || c == '\r' || c == '\t'; };
  if (opening.starts_with("# .PCD") || (opening.size() >= 48 && std::ranges::all_of(opening, is_printable)))
    throw InputError(std::format("the file starts with text ({}), not with float32 points.", excerpt(opening)));

  const std::size_t columns = count_columns(file, expected);
  if (columns != 4 && columns != 5)
    throw InputError(
        std::format("the file seems to hold {} floats a point, where KITTI has 4 and nuScenes 5.", columns));
  Records records{.schema = bin_schema(columns)};
  if (file.size() % records.schema.stride != 0) {
    throw InputError(std::format("its {} are not a whole number of {}-byte points, so it may be cut short.",
                                 counted(file.size(), "byte"), records.schema.stride));
  }
  if (columns != expected) {
    records.warnings.push_back(std::format("holds {} floats a point despite its name, and was read as {}.", columns,
                                           columns == 5 ? "nuScenes" : "KITTI"));
  }
  const std::size_t count = file.size() / records.schema.stride;
  records.adopt(std::move(file), 0, count);
  return records;
}

Schema bin_storable(std::size_t columns, bool precise) {
  if (precise)
    throw InputError("float32 cannot hold these coordinates to a millimetre; write .las, .pcd, .ply, .npy or .csv.");
  return bin_schema(columns);
}

}  // namespace

Records read_kitti_bin(Bytes file) { return read_bin(std::move(file), 4); }
Records read_nuscenes_bin(Bytes file) { return read_bin(std::move(file), 5); }

Schema kitti_bin_storable(const CloudOutline& cloud) { return bin_storable(4, cloud.precise); }
Schema nuscenes_bin_storable(const CloudOutline& cloud) { return bin_storable(5, cloud.precise); }

}  // namespace stillmap

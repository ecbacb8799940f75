#include <format>

#include "core/base/error.h"
#include "core/methods/gdg/model.h"

namespace stillmap::gdg {
namespace {

constexpr std::string_view kMagic = "STILLGDG";
constexpr std::uint32_t kVersion = 1;
constexpr std::size_t kVersionAt = 8, kChecksumAt = 12, kBodyAt = 20;

/// 64-bit FNV-1a.
std::uint64_t checksum(std::span<const std::uint8_t> bytes) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const std::uint8_t byte : bytes) hash = (hash ^ byte) * 0x100000001B3;
  return hash;
}

/// Signed LEB128 after zigzag, so that small numbers take one byte.
void put(Bytes& out, std::int64_t number) {
  std::uint64_t bits = (static_cast<std::uint64_t>(number) << 1U) ^ static_cast<std::uint64_t>(number >> 63);
  for (; bits >= 0x80; bits >>= 7U) out.push_back(static_cast<std::uint8_t>(bits | 0x80U));
  out.push_back(static_cast<std::uint8_t>(bits));
}

std::int64_t millimetres(double metres) { return std::llround(metres * 1000); }
float metres(std::int64_t millimetres) { return static_cast<float>(static_cast<double>(millimetres) / 1000); }

/// Throws std::out_of_range at anything that the writer cannot have written.
class Reader {
 public:
  explicit Reader(std::span<const std::uint8_t> bytes) : text_(as_text(bytes)) {}

  std::int64_t number() {
    std::uint64_t bits = 0;
    for (unsigned shift = 0; shift < 42; shift += 7) {
      const auto byte = static_cast<std::uint8_t>(text_.at(at_++));
      bits |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return static_cast<std::int64_t>(bits >> 1U) ^ -static_cast<std::int64_t>(bits & 1U);
    }
    throw std::out_of_range("number");
  }

  /// Of things that take at least a byte each.
  std::size_t count() {
    const std::int64_t count = number();
    if (count < 0 || std::cmp_greater(count, text_.size() - at_)) throw std::out_of_range("count");
    return static_cast<std::size_t>(count);
  }

  std::string_view text() {
    const std::size_t size = count();
    return text_.substr(std::exchange(at_, at_ + size), size);
  }

 private:
  std::string_view text_;
  std::size_t at_ = 0;
};

using PoseRows = Eigen::Matrix<double, 3, 4, Eigen::RowMajor>;

Json header_of(const Model& model) {
  Json sensors = Json::array();
  for (const SensorModel& sensor : model.sensors) {
    std::array<double, 12> placement{};
    Eigen::Map<PoseRows>(placement.data()) = sensor.placement.affine();
    sensors.push_back({{"placement", placement}, {"usual_returns", sensor.usual_returns}});
  }
  return {{"frames", model.frames}, {"parameters", model.parameters}, {"sensors", sensors}};
}

Model read_body(Reader in) {
  const Json header = Json::parse(in.text());
  const Json& parameters = header.at("parameters");
  Model model{.grid = {.voxel_size = parameters.at("voxel_size"), .cell_size = parameters.at("cell_size")},
              .frames = header.at("frames"),
              .parameters = parameters};
  for (const Json& described : header.at("sensors")) {
    SensorModel& sensor = model.sensors.emplace_back();
    sensor.placement.affine() = PoseRows(described.at("placement").get<std::array<double, 12>>().data());
    sensor.usual_returns = described.at("usual_returns");
    sensor.landmarks.resize(in.count());
    for (Vector3& landmark : sensor.landmarks) {
      for (double& coordinate : landmark) coordinate = metres(in.number());
    }
  }
  if (model.sensors.empty()) throw std::out_of_range("sensors");

  std::int64_t x = 0, y = 0, mean = 0;
  for (std::size_t left = in.count(); left > 0; --left) {
    x += in.number(), y += in.number(), mean += in.number();
    model.cells[cell_key({static_cast<int>(x), static_cast<int>(y), 0})] = {.mean = metres(mean),
                                                                            .deviation = metres(in.number()),
                                                                            .lowest = metres(mean - in.number()),
                                                                            .voxels = static_cast<float>(in.number())};
  }
  return model;
}

}  // namespace

Bytes encode_model(const Model& model) {
  Bytes out = to_bytes(kMagic);
  out.resize(kBodyAt);
  const std::string header = header_of(model).dump();
  put(out, std::ssize(header));
  out.append_range(header);
  for (const SensorModel& sensor : model.sensors) {
    put(out, std::ssize(sensor.landmarks));
    for (const double coordinate : std::views::join(sensor.landmarks)) put(out, millimetres(coordinate));
  }

  auto cells = model.cells.values();
  std::ranges::sort(cells, {}, [](const auto& entry) { return entry.first; });
  put(out, std::ssize(cells));
  std::array<std::int64_t, 3> last{};
  for (const auto& [key, cell] : cells) {
    const std::array<std::int64_t, 3> now{cell_at(key).x(), cell_at(key).y(), millimetres(cell.mean)};
    for (std::size_t i = 0; i < now.size(); ++i) put(out, now[i] - last[i]);
    put(out, millimetres(cell.deviation));
    put(out, now[2] - millimetres(cell.lowest));
    put(out, std::llround(cell.voxels));
    last = now;
  }

  const std::uint64_t sum = checksum(std::span(out).subspan(kBodyAt));
  std::memcpy(&out[kVersionAt], &kVersion, sizeof kVersion);
  std::memcpy(&out[kChecksumAt], &sum, sizeof sum);
  return out;
}

Model decode_model(std::span<const std::uint8_t> file, const std::string& path) {
  if (!as_text(file).starts_with(kMagic)) throw InputError(std::format("{} is not a Stillmap background model.", path));
  const std::string damaged = std::format("{} is damaged or cut short: save the model again.", path);
  if (file.size() < kBodyAt) throw InputError(damaged);
  std::uint32_t version = 0;
  std::uint64_t sum = 0;
  std::memcpy(&version, &file[kVersionAt], sizeof version);
  std::memcpy(&sum, &file[kChecksumAt], sizeof sum);
  if (version > kVersion) {
    throw InputError(std::format("{} has format version {}, and this Stillmap reads up to {}: use a newer one.", path,
                                 version, kVersion));
  }
  if (version == 0 || sum != checksum(file.subspan(kBodyAt))) throw InputError(damaged);
  try {
    return read_body(Reader(file.subspan(kBodyAt)));
  } catch (const std::out_of_range&) {
    throw InputError(damaged);
  } catch (const Json::exception&) {
    throw InputError(damaged);
  }
}

}  // namespace stillmap::gdg

#include <rapidcheck.h>

#include <random>

#include "core/formats/clouds/text_cloud.h"
#include "tests/core/clouds/conversion.h"

namespace stillmap {
namespace {

/// UTM coordinates, and a few fields of any type, some with LAS's names, filled with any bits that are not NaN.
Records random_records(std::uint32_t seed) {
  std::mt19937 random(seed);
  Records records{.count = random() % 40};
  for (const char* axis : {"x", "y", "z"}) records.schema.add(axis, kFloat64);
  for (const char* name : {"intensity", "ring", "classification", "gps_time", "red", "stamp"}) {
    const char kind = std::string_view("FIU")[random() % 3];
    const Scalar type{kind, std::size_t{1} << (random() % 4)};
    if (type.is_valid() && random() % 2 == 0) records.schema.add(name, type, random() % 4 == 0 ? 3 : 1);
  }
  records.bytes.resize(records.count * records.schema.stride);
  for (std::uint8_t& byte : records.bytes) byte = static_cast<std::uint8_t>(random() & 0xBFU);
  for (std::size_t row = 0; row < records.count; ++row) {
    for (std::size_t axis = 0; axis < 3; ++axis)
      store(records.row(row) + 8 * axis, 4e6 + static_cast<double>(random()) / 1e5);
  }
  return records;
}

/// A long double holds every value of every type.
long double exact_value(const Records& records, std::size_t row, const Field& field, std::size_t element) {
  if (field.is_packed()) return records.value(row, field);
  long double value = 0;
  field.type.visit([&]<class T>(T) { value = load<T>(records.row(row) + field.offset + element * sizeof(T)); });
  return value;
}

/// Names the first value of `field` that `back` does not have, whether it keeps an array whole or in parts.
std::string first_difference(const Records& records, const Field& field, const Records& back, double tolerance) {
  const auto names = element_names(field);
  for (std::size_t element = 0; element < field.count; ++element) {
    const Field* whole = back.schema.find(field.name);
    const bool is_whole = whole != nullptr && whole->count == field.count;
    const Field* home = is_whole ? whole : back.schema.find(names[element]);
    if (home == nullptr) return names[element] + " is missing";
    for (std::size_t row = 0; row < records.count; ++row) {
      long double value = exact_value(back, row, *home, is_whole ? element : 0);
      if (field.type == kFloat32) value = static_cast<float>(value);  // text has only the digits that float32 needs
      if (!(std::abs(value - exact_value(records, row, field, element)) <= tolerance))
        return std::format("{} in row {}", names[element], row);
    }
  }
  return "";
}

constexpr std::array<std::pair<const char*, const char*>, 6> kExactFormats{
    {{"a.pcd", "pcd"}, {"a.pcd", "pcd-ascii"}, {"a.npy", ""}, {"a.ply", ""}, {"a.las", ""}, {"a.csv", ""}}};

TEST(Clouds, EveryFieldSurvivesARoundTripUnlessItsLossIsAnnounced) {
  EXPECT_TRUE(rc::check([](std::uint32_t seed) {
    const Records records = random_records(seed);
    for (const auto& [name, format] : kExactFormats) {
      const std::string_view path = name;
      RC_LOG() << name << ' ' << format << '\n';
      const Converted converted = convert("in.pcd", as_pcd(records), name, format);
      const Records back = read_cloud(name, converted.file);
      RC_ASSERT(back.count == records.count);
      for (const Field& field : records.schema.fields) {
        const bool is_lost = path == "a.ply" && !field.type.fits_double();
        if (field.offset >= 24) RC_ASSERT((converted.losses.contains(field.name)) == is_lost);
        const double tolerance = path == "a.las" && field.offset < 24 ? 1e-4 : 0;
        if (!is_lost) RC_ASSERT(first_difference(records, field, back, tolerance) == std::string());
      }
    }
  }));
}

TEST(Clouds, FloatRowsSurviveBinFiles) {
  EXPECT_TRUE(rc::check([](std::uint32_t seed) {
    std::mt19937 random(seed);
    for (const auto& [name, columns] : {std::pair("a.bin", 4U), std::pair("a.pcd.bin", 5U)}) {
      std::vector<float> values(columns * (1 + random() % 400));
      for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = i % columns == 4 ? static_cast<float>(random() % 32) : static_cast<float>(random() % 80'000) / 997;
      const Bytes as_ply = convert(name, bytes_of(values), "a.ply").file;
      RC_ASSERT(convert("a.ply", as_ply, name).file == bytes_of(values));
    }
  }));
}

TEST(Clouds, DamagedFilesAreReadOrRefusedAsInput) {
  EXPECT_TRUE(rc::check([](std::uint32_t seed) {
    std::mt19937 random(seed);
    for (const auto& [name, format] : kExactFormats) {
      Bytes file = convert("in.pcd", as_pcd(random_records(seed)), name, format).file;
      for (int i = 0; i < 3; ++i) file[random() % std::min<std::size_t>(file.size(), 250)] = "09 \n,'(-x"[random() % 9];
      if (random() % 2 == 0) file.resize(random() % file.size());
      try {
        const Records records = read_cloud(name, file);
        RC_ASSERT(records.start + records.count * records.schema.stride <= records.bytes.size());
      } catch (const InputError& error) {
        RC_ASSERT(std::string_view(error.what()).ends_with('.'));
      }
    }
  }));
}

TEST(Clouds, ABinaryFileCutAnywhereIsRefused) {
  const Bytes source = to_bytes("x,y,z,ring\n1,2,3,4\n5,6,7,8\n");
  for (const char* name : {"a.pcd", "a.ply", "a.las", "a.npy"}) {
    const Bytes file = convert("in.csv", source, name).file;
    for (std::size_t size = 0; size < file.size(); ++size)
      EXPECT_THROW(read_cloud(name, Bytes(file.data(), file.data() + size)), InputError) << name << ' ' << size;
    EXPECT_TRUE(refuses([&] { read_cloud(name, Bytes(file.begin(), file.end() - 1)); },
                        std::format("holds 1 and ends at byte {}", file.size() - 1)));
  }
}

}  // namespace
}  // namespace stillmap

#include "core/formats/clouds/las.h"

#include "tests/core/clouds/conversion.h"

namespace stillmap {
namespace {

/// A LAS file put together from the specification's offsets, apart from the writer.
struct LasSample {
  std::uint8_t minor = 2;
  std::uint8_t format = 0;
  std::size_t point_size = 20;
  std::vector<std::string> records;
  std::string extended_record;

  template <class T>
  static void put(std::string& block, std::size_t offset, T value) {
    std::memcpy(&block[offset], &value, sizeof value);
  }

  static std::string record(const std::string& owner, std::uint16_t id, std::string_view content,
                            bool extended = false) {
    std::string opening(extended ? 60 : 54, '\0');
    owner.copy(&opening[2], 16);
    put(opening, 18, id);
    put(opening, 20, static_cast<std::uint16_t>(content.size()));
    return opening + std::string(content);
  }

  /// One point at 500000.01, 4000000.02, -0.03, whose other bytes count up from 12.
  [[nodiscard]] Bytes bytes() const {
    std::string file(minor == 4 ? 375 : 227 + (minor == 3 ? 8 : 0), '\0');
    file.replace(0, 4, "LASF");
    put(file, 24, std::array<std::uint8_t, 2>{1, minor});
    put(file, 94, static_cast<std::uint16_t>(file.size()));
    put(file, 100, static_cast<std::uint32_t>(records.size()));
    put(file, 104, format);
    put(file, 105, static_cast<std::uint16_t>(point_size));
    put<std::uint32_t>(file, minor == 4 ? 247 : 107, 1);
    put(file, 131, std::array{0.01, 0.01, 0.01, 500'000.0, 4'000'000.0, 0.0});
    for (const std::string& each : records) file += each;
    if (minor == 0) file += "\xDD\xCC";
    put(file, 96, static_cast<std::uint32_t>(file.size()));
    file += as_text(bytes_of<std::int32_t>({1, 2, -3}));
    for (std::size_t byte = 12; byte < point_size; ++byte) file += static_cast<char>(byte);
    if (!extended_record.empty()) put<std::uint64_t>(file, 235, file.size()), put<std::uint32_t>(file, 243, 1);
    return to_bytes(file + extended_record);
  }
};

double first_value(const Records& records, std::string_view name) {
  const Field* field = records.schema.find(name);
  return field == nullptr ? -1 : records.value(0, *field);
}

std::string geokeys(std::uint16_t key, std::uint16_t code) {
  return LasSample::record("LASF_Projection", 34735, as_text(bytes_of<std::uint16_t>({1, 1, 0, 1, key, 0, 1, code})));
}

TEST(Las, ReadsEveryVersionAndPointFormatAndWritesThemBack) {
  constexpr std::array<std::size_t, 11> kSizes{20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67};
  constexpr std::array<std::uint8_t, 11> kMinors{0, 1, 2, 2, 3, 3, 4, 4, 4, 4, 4};
  constexpr std::array kRedAt{0, 0, 20, 28, 0, 28, 0, 30, 30, 0, 30};
  for (std::uint8_t format = 0; format <= 10; ++format) {
    const Bytes file = LasSample{kMinors[format], format, kSizes[format]}.bytes();
    const Records records = read_las(file);
    EXPECT_EQ(records.point(0), Vector3(500'000.01, 4'000'000.02, -0.03));
    EXPECT_EQ(first_value(records, "extra_bytes"), -1);
    EXPECT_EQ(first_value(records, "intensity"), 12 + 13 * 256);
    EXPECT_EQ(first_value(records, "return_number"), format < 6 ? 14 % 8 : 14);
    EXPECT_EQ(first_value(records, "classification"), format < 6 ? 15 : 16);
    EXPECT_EQ(first_value(records, "red"), kRedAt[format] == 0 ? -1 : 257 * kRedAt[format] + 256);

    const std::string_view point = as_text(file).substr(file.size() - kSizes[format]);
    EXPECT_TRUE(as_text(convert("a.las", file, "a.las").file).ends_with(point));
    const Bytes again = convert("a.npy", convert("a.las", file, "a.npy").file, "a.las").file;
    EXPECT_TRUE(as_text(again).ends_with(point.substr(12))) << int{format};
    EXPECT_EQ(read_las(again).point(0), records.point(0));
  }
}

TEST(Las, ReadsScaledAndUndescribedExtraBytes) {
  std::string description(192, '\0');
  description.replace(2, 11,
                      "\x03\x18"
                      "Amplitude");  // uint16, with a scale and an offset
  LasSample::put(description, 112, 0.5);
  LasSample::put(description, 136, 100.0);
  for (const bool extended : {false, true}) {
    LasSample sample{.minor = 4, .point_size = 23};
    (extended ? sample.extended_record : sample.records.emplace_back()) =
        LasSample::record("LASF_Spec", 4, description, extended);
    for (const char* name : {"a.las", "a.ply"}) {
      const Records records = read_cloud(name, convert("a.las", sample.bytes(), name).file);
      EXPECT_EQ(first_value(records, "Amplitude"), 100 + 0.5 * (20 + 21 * 256));
      EXPECT_EQ(first_value(records, "extra_bytes"), 22);
    }
  }
}

TEST(Las, TheCrsSurvivesLasPcdAndPlyAndOthersSaySoFirst) {
  std::string wkt = R"(PROJCS["Made up / zone 1")";
  for (int i = 0; i < 60; ++i) wkt += std::format(R"(,PARAMETER["a, b",{}])", i);
  wkt += R"(,AREA["6°E, 100%41"]])";
  const std::string other = LasSample::record("surveyor", 7, "note", true);
  const LasSample with_wkt{4, 6, 30, {LasSample::record("LASF_Projection", 2112, wkt + '\0')}, other};
  for (const auto& [file, crs] :
       {std::pair(with_wkt.bytes(), wkt), {LasSample{.records = {geokeys(3072, 32617)}}.bytes(), "EPSG:32617"}}) {
    for (const char* name : {"a.las", "a.pcd", "a.ply"}) {
      const Converted between = convert("a.las", file, name);
      EXPECT_EQ(between.losses, "");
      EXPECT_EQ(as_text(between.file).contains("°"), crs == wkt && name == std::string("a.las"));
      EXPECT_EQ(read_las(convert(name, between.file, "a.las").file).crs, crs) << name;
    }
  }
  EXPECT_TRUE(as_text(convert("a.las", with_wkt.bytes(), "a.las").file).ends_with(other));
  EXPECT_EQ(convert("a.las", with_wkt.bytes(), "a.csv").losses,
            "out/a.csv cannot hold the CRS, Made up / zone 1; a .las file can.");
}

TEST(Las, DegreesGetAWarningAndKeepTheirDigits) {
  const Bytes text = to_bytes("-94.6834654 31.0367341 39.08\n-94.6606311 31.0473291 78.11\n");
  EXPECT_EQ(as_csv("a.las", convert("a.pcd", convert("a.xyz", text, "a.pcd").file, "a.las").file)
                .contains("\n-94.6834654,31.0367341,39.08,"),
            true);
  for (const auto& [name, file] :
       {std::pair("a.xyz", text), {"a.las", LasSample{.records = {geokeys(2048, 4326)}}.bytes()}}) {
    MemoryFolder folder;
    folder.files[name] = file;
    EXPECT_NE(join(folder.open()->warnings(), "").find("x and y in degrees"), std::string::npos);
  }
}

TEST(Las, OtherProgramsFindTheHeaderAndStandardFieldsFilledIn) {
  const Bytes file =
      convert("a.csv", to_bytes("x,y,z,intensity,Classification\n1,2,3,0.5,6\n1e30,0,0,9,0\n-4,8,5,1,2\nnan,0,0,9,0\n"),
              "a.las")
          .file;
  EXPECT_EQ((load<std::array<double, 6>>(&file[179])), (std::array{1.0, -4.0, 8.0, 2.0, 5.0, 3.0}));
  EXPECT_EQ((load<std::array<std::uint64_t, 3>>(&file[247])), (std::array<std::uint64_t, 3>{2, 2, 0}));
  const std::uint8_t* point = &file[load<std::uint32_t>(&file[96])];
  EXPECT_EQ(load<std::uint16_t>(point + 12), 32768);
  EXPECT_EQ(point[14], 0x11);
  EXPECT_EQ(point[16], 6);
  EXPECT_EQ(first_value(read_las(file), "intensity"), 0.5);
}

TEST(Las, RefusesAHeaderThatLies) {
  const auto with = [](std::size_t offset, auto value) {
    Bytes file = LasSample{4, 6, 30, {}, LasSample::record("a", 1, "1234", true)}.bytes();
    store(&file[offset], value);
    return [file] { read_las(file); };
  };
  EXPECT_TRUE(refuses(with(247, ~std::uint64_t{0}), "but the file holds 3 and ends at byte 469"));
  EXPECT_TRUE(refuses(with(107, 2), "other records start at byte 405"));
  EXPECT_TRUE(refuses(with(96, 9999), "before its points start at byte 9999"));
  EXPECT_TRUE(refuses(with(100, 1'000'000'000), "claims 1,000,000,000 variable-length records"));
  EXPECT_TRUE(refuses(with(243, 2), "inside the records that follow"));
  EXPECT_TRUE(refuses(with(105, std::uint16_t{20}), "its fields take 30"));
  EXPECT_TRUE(refuses(with(104, std::uint8_t{11}), "point format 11"));
  EXPECT_TRUE(refuses(with(139, 0.0), "gives y a scale of 0"));
}

}  // namespace
}  // namespace stillmap

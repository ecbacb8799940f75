#include <random>

#include "tests/core/clouds/conversion.h"

namespace stillmap {
namespace {

std::string xyz_header() { return "FIELDS x y z\nSIZE 4 4 4\nTYPE F F F\n"; }

TEST(Pcd, ReadsPaddingCountsCapitalsCrlfAndTrailingBytes) {
  const Records records = read_cloud(
      "a.PCD",
      "FIELDS X _ Y Z _ pair\r\nSIZE 4 1 4 4 1 4\r\nTYPE F U F F U F\r\nCOUNT 1 4 1 1 0 2\r\nWIDTH 1\r\nHEIGHT 2\r\n"
      "VIEWPOINT 1 2 3 0 0 0 1\r\nDATA binary\r\n" +
          bytes_of({1, 0, 2, 3, 4, 5, 6, 0, 7, 8, 9, 10, 99}));
  EXPECT_EQ(records.count, 2);
  EXPECT_EQ(records.schema.names(), (std::vector<std::string>{"X", "Y", "Z", "pair"}));
  EXPECT_EQ(records.point(1), Vector3(6, 7, 8));
  EXPECT_TRUE((*records.viewpoint * Vector3(1, 0, 0)).isApprox(Vector3(0, 2, 3)));
}

TEST(Pcd, ReadsCompressedColumns) {
  // Eight literal bytes, then a 16-byte repeat that overlaps itself.
  const std::string packed = '\7' + std::string(as_text(bytes_of({1.5, 2.5}))) + "\xE0\7\7";
  const auto file = [&](std::uint32_t points, const std::string& data) {
    const Bytes sizes = bytes_of<std::uint32_t>({static_cast<std::uint32_t>(data.size()), 12 * points});
    return std::format("{}POINTS {}\nDATA binary_compressed\n{}", xyz_header(), points, as_text(sizes)) +
           to_bytes(data);
  };
  EXPECT_EQ(read_cloud("a.pcd", file(2, packed)).point(1), Vector3(2.5, 2.5, 2.5));
  EXPECT_TRUE(refuses([&] { read_cloud("a.pcd", file(2, packed.substr(0, 11) + '\x40')); }, "damaged"));
  EXPECT_TRUE(refuses([&] { read_cloud("a.pcd", file(300'000'000, packed)); }, "damaged"));
}

TEST(Pcd, KeepsTheDigitsOfUtmTextDeclaredAsFloat32) {
  const Records records =
      read_cloud("a.pcd", to_bytes(xyz_header() + "POINTS 1\nDATA ascii\n289814.15,4320978.61,170.76\n"));
  EXPECT_EQ(records.point(0), Vector3(289814.15, 4320978.61, 170.76));
}

TEST(Pcd, ReadsTextWithOrWithoutCellsForItsPadding) {
  const std::string header =
      "FIELDS x _ y z ring\nSIZE 4 1 4 4 2\nTYPE F U F F U\nCOUNT 1 2 1 1 1\nPOINTS 1\nDATA ascii\n";
  for (const char* row : {"1 0 0 2 3 4", "1 2 3 4.0"})
    EXPECT_EQ(as_csv("a.pcd", to_bytes(header + row)), "x,y,z,ring\n1,2,3,4\n");
}

TEST(Pcd, WarnsOfPointsBeyondTheCountButNotOfPadding) {
  const std::string header = xyz_header() + "POINTS 1\nDATA binary\n";
  EXPECT_EQ(read_cloud("a.pcd", header + bytes_of({1, 2, 3, 4, 5, 6})).warnings.size(), 1);
  EXPECT_EQ(read_cloud("a.pcd", header + bytes_of({1, 2, 3, 0, 0, 0})).warnings.size(), 0);
}

TEST(Pcd, NamesWhatIsWrong) {
  for (const auto& [text, cause] :
       std::vector<BadFile>{{xyz_header() + "POINTS 4000000000\nDATA binary\n123456789012",
                             "claims 4,000,000,000 points, but the file holds 1"},
                            {xyz_header() + "WIDTH 4000000000\nHEIGHT 4000000000\nDATA ascii\n1 2 3\n", "too short"},
                            {xyz_header() + "POINTS 2\nDATA ascii\n1.000 2.000 3.000\n", "claims 2 points"},
                            {xyz_header() + "POINTS 1\nDATA ascii\n1 2 3\n4 5 6\n", "line 7 follows the last"},
                            {xyz_header() + "POINTS -1\nDATA ascii\n", "not a possible count"},
                            {"FIELDS a b\nPOINTS 0\nDATA ascii\n", "no x coordinate"},
                            {"FIELDS x y z\nSIZE 4 4\nPOINTS 0\nDATA ascii\n", "2 values for SIZE"},
                            {xyz_header(), "no DATA line"}}) {
    EXPECT_TRUE(refuses([&] { read_cloud("a.pcd", to_bytes(text)); }, cause)) << text;
  }
}

/// 1,200 points, so that the size divides by 12, 16 and 20 whatever the columns.
Bytes sweep(std::size_t columns) {
  std::vector<float> values;
  for (int i = 0; i < 1200; ++i) {
    const auto turn = static_cast<float>(i) / 200;
    const std::array row{20 * std::cos(turn), 20 * std::sin(turn), -1.7F, 0.25F, static_cast<float>(i % 32)};
    values.insert(values.end(), row.begin(), row.begin() + static_cast<std::ptrdiff_t>(columns));
  }
  return bytes_of(values);
}

TEST(Bin, TellsFourFloatsFromFiveWhateverTheName) {
  for (const char* name : {"a.bin", "a.pcd.bin"}) {
    for (const std::size_t columns : {4, 5}) {
      const Records records = read_cloud(name, sweep(columns));
      EXPECT_EQ(records.count, 1200);
      EXPECT_EQ(records.warnings.empty(), (columns == 4) == (std::string_view(name) == "a.bin"));
    }
  }
  Bytes cut = sweep(4);
  cut.resize(cut.size() - 20);
  EXPECT_TRUE(refuses([&] { read_cloud("a.bin", cut); }, "cut short"));
  EXPECT_TRUE(refuses([&] { read_cloud("a.bin", sweep(3)); }, "3 floats a point"));
  std::vector<double> doubles(400);
  for (std::size_t i = 0; i < doubles.size(); ++i) doubles[i] = std::sqrt(i);
  EXPECT_TRUE(refuses([&] { read_cloud("a.bin", bytes_of(doubles)); }, "may hold float64"));
}

TEST(Bin, CountsTheColumnsOfShuffledPoints) {
  const auto shuffled = [](std::size_t columns) {
    constexpr std::array kSpans{100.F, 100.F, 4.F, 1.F, 0.1F, 1.F};
    std::minstd_rand random(1);  // NOLINT(bugprone-random-generator-seed): the test must repeat
    std::vector<float> values(600 * columns);
    for (std::size_t i = 0; i < values.size(); ++i)
      values[i] = kSpans[i % columns] * (static_cast<float>(random() % 10'001) / 10'000 - 0.5F);
    return bytes_of(values);
  };
  for (const std::size_t columns : {4, 5}) EXPECT_EQ(read_cloud("a.bin", shuffled(columns)).count, 600);
  for (const std::size_t columns : {3, 6})
    EXPECT_TRUE(refuses([&] { read_cloud("a.bin", shuffled(columns)); }, std::format("{} floats a point", columns)));
}

Bytes npy(std::string_view type, std::string_view order, std::string_view shape, const Bytes& body) {
  const std::string header = std::format("{{'descr': {}, 'fortran_order': {}, 'shape': {}, }}\n", type, order, shape);
  return (std::string("\x93NUMPY\1") + '\0' + static_cast<char>(header.size()) + '\0' + header) + body;
}

TEST(Npy, ReadsFortranOrderAndBigEndian) {
  const Bytes six = bytes_of({1, 2, 3, 4, 5, 6});
  EXPECT_EQ(read_cloud("a.npy", npy("'<f4'", "True", "(2, 3)", six)).point(1), Vector3(2, 4, 6));
  EXPECT_EQ(read_cloud("a.npy", npy("'>i2'", "False", "(1, 3)", {0, 1, 1, 0, 255, 255})).point(0), Vector3(1, 256, -1));
  EXPECT_TRUE(refuses([&] { read_cloud("a.npy", npy("'<f4'", "False", "(3, 2)", six)); }, "shape [3,2]"));
  EXPECT_TRUE(refuses([&] { read_cloud("a.npy", npy("'<f4'", "False", "(9999999999, 3)", six)); }, "claims"));
  EXPECT_TRUE(refuses([&] { read_cloud("a.npy", npy("'|O'", "False", "(2, 3)", six)); }, "type \"|O\""));
}

TEST(Npy, ReadsHalvesTimesAndPositionsAndLeavesOutText) {
  const Bytes file = npy("[('xyz', '<f2', (3,)), ('name', '|S2'), ('stamp', '<M8[ns]')]", "False", "(1L,)",
                         {0, 0x3C, 0, 0xC0, 0, 0x38, 'a', 'b', 7, 0, 0, 0, 0, 0, 0, 0});
  EXPECT_EQ(as_csv("a.npy", file), "x,y,z,stamp\n1,-2,0.5,7\n");
  EXPECT_EQ(read_cloud("a.npy", file).warnings.size(), 1);
}

}  // namespace
}  // namespace stillmap

#include <rapidcheck.h>

#include <random>

#include "tests/support/files.h"

namespace stillmap {
namespace {

struct BadFile {
  std::string text;
  std::string cause;
};

std::string xyz_header() { return "FIELDS x y z\nSIZE 4 4 4\nTYPE F F F\n"; }

/// x, y, z and a few fields of any type, filled with any bits that are not NaN.
Records random_records(std::uint32_t seed) {
  std::mt19937 random(seed);
  Records records{.count = random() % 40};
  for (const char* axis : {"x", "y", "z"}) records.schema.add(axis, kFloat64);
  for (std::size_t extra = random() % 6; extra > 0; --extra) {
    const Scalar type{"FIU" [random() % 3], std::size_t { 1 } << (random() % 4)};
    if (type.is_valid()) records.schema.add(std::format("field{}", extra), type, 1 + random() % 3);
  }
  records.bytes.resize(records.count * records.schema.stride);
  for (std::uint8_t& byte : records.bytes) byte = static_cast<std::uint8_t>(random() & 0xBFU);
  return records;
}

Bytes write(const CloudFormat& format, const Records& records) {
  return format.header(records.schema, records.count, Pose::Identity()) +
         (format.encode != nullptr ? format.encode(records) : records.bytes);
}

TEST(Clouds, EveryFieldSurvivesARoundTrip) {
  EXPECT_TRUE(rc::check([](std::uint32_t seed) {
    const Records records = random_records(seed);
    for (const char* name : {"pcd", "pcd-ascii", "npy"}) {
      const CloudFormat& format = format_to_write("", name);
      const Records back = format.read(write(format, records));
      RC_ASSERT(back.schema == records.schema);
      RC_ASSERT(back.count == records.count);
      RC_ASSERT(std::equal(records.bytes.begin(), records.bytes.end(), back.row(0)));
    }
  }));
}

TEST(Clouds, DamagedFilesAreReadOrRefusedAsInput) {
  EXPECT_TRUE(rc::check([](std::uint32_t seed) {
    std::mt19937 random(seed);
    for (const char* name : {"pcd", "pcd-ascii", "npy", "csv"}) {
      const CloudFormat& format = format_to_write("", name);
      Bytes file = write(format, random_records(seed));
      for (int i = 0; i < 3; ++i) file[random() % std::min<std::size_t>(file.size(), 250)] = "09 \n,'(-x"[random() % 9];
      if (random() % 2 == 0) file.resize(random() % file.size());
      try {
        const Records records = format.read(file);
        RC_ASSERT(records.start + records.count * records.schema.stride <= records.bytes.size());
      } catch (const InputError& error) {
        RC_ASSERT(std::string_view(error.what()).ends_with('.'));
      }
    }
  }));
}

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

TEST(Pcd, NamesWhatIsWrong) {
  for (const auto& [text, cause] :
       std::vector<BadFile>{{xyz_header() + "POINTS 4000000000\nDATA binary\n123456789012",
                             "claims 4000000000 points, but the file holds 1"},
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

TEST(TextCloud, ReadsTextAsPeopleSaveIt) {
  for (const char* text : {"1.5 -2 3\n4 5 6.25", "1.5\t-2\t3\r4\t5\t6.25\r", "1,5 -2 3\n4 5 6,25\n",
                           "\xEF\xBB\xBFX;Y;Z\r\n1,5;-2;3\r\n;;\r\n4;5;6,25\r\n",
                           "Survey 12\n\n\"X (m)\",\"Y (m)\",\"Z (m)\"\n\"1,5\",\"-2\",3\n4,5,\"6,25\"\n",
                           "# z y x\n3 \u22122 +1.5  # first\n6.25 5 4\n", "2\n1.5, -2, 3,\n4, 5, 6.25,\n",
                           ",Point_Z,px,py,note\n0,3,1.5,-2,\"two\nlines\"\n,Point_Z,px,py,note\n1,6.25,4,5,b\n"}) {
    const Records records = read_cloud("a.txt", to_bytes(text));
    ASSERT_EQ(records.count, 2) << text;
    EXPECT_EQ(records.point(0), Vector3(1.5, -2, 3)) << text;
    EXPECT_EQ(records.point(1), Vector3(4, 5, 6.25)) << text;
  }
}

TEST(TextCloud, NamesTheLineAndTheCause) {
  for (const auto& [text, cause] :
       std::vector<BadFile>{{"x,y,z\n1,2,3\n#DIV/0!,5,6\n", R"(line 3 has "#DIV/0!" for "x")"},
                            {"1 abc 3\n4 5 6\n", "line 1 has \"abc\""},
                            {"1 2 3 4\n4 5 6\n", "line 2 has no value for column 4"},
                            {"x,y,z\n1,5,2,5,3,5\n", "commas also mark decimals"},
                            {"1.5;2;3\n1,234;2;3\n", "other decimal mark"},
                            {"id,x,y,height\n1,2,3,4\n", "does not name all"},
                            {std::string("\xFF\xFEx\0,\0", 6), "UTF-16"},
                            {"", "no rows"}}) {
    EXPECT_TRUE(refuses([&] { read_cloud("a.csv", to_bytes(text)); }, cause)) << text;
  }
}

TEST(TextCloud, KeepsLongStampsAndDefusesNames) {
  const Records records = read_cloud("a.csv", to_bytes("x,y,z,=stamp(ns)\n1,2,3,1567410201745204701\n"));
  EXPECT_EQ(as_text(write(format_to_write("a.csv"), records)), "x,y,z,stamp_ns\n1,2,3,1567410201745204701\n");
}

}  // namespace
}  // namespace stillmap

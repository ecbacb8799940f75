#include <rapidcheck.h>

#include <random>

#include "tests/core/clouds/conversion.h"

namespace stillmap {
namespace {

TEST(TextCloud, ReadsTextAsPeopleSaveIt) {
  for (const char* text :
       {"1.5 -2 3\n4 5 6.25", "1.5\t-2\t3\r4\t5\t6.25\r", "1,5 -2 3\n4 5 6,25\n",
        "\xEF\xBB\xBFX;Y;Z\r\n1,5;-2;3\r\n;;\r\n4;5;6,25\r\n",
        "Survey 12\n\n\"X (m)\",\"Y (m)\",\"Z (m)\"\n\"1,5\",\"-2\",3\n4,5,\"6,25\"\n",
        "# z y x\n3 \u22122 +1.5  # first\n6.25 5 4\n", "Id,Northing,Easting,Elevation\n1,-2,1.5,3\n2,5,4,6.25\n",
        "# T (ns), X1 (m), Y1 (m), Z1 (m)\n7,1.5,-2,3\n8,4,5,6.25\n", "2\n1.5, -2, 3,\n4, 5, 6.25,\n",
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
                            {"x;y;z\n289.814,15;4.320.978,61;170,76\n", "line 2 has \"289.814,15\""},
                            {"x,y,z\n1 m,2 m,3 m\n4,5,6\n", "line 2 has \"1 m\""},
                            {"x,y,z\nn/a,2,3\n4,5,6\n", "line 2 has \"n/a\""},
                            {"1 abc 3\n4 5 6\n", "line 1 has \"abc\""},
                            {"1 2 3 4\n4 5 6\n", "line 2 has no value for column 4"},
                            {"x,y,z\n1,5,2,5,3,5\n", "commas also mark decimals"},
                            {"x,y,z\n(1.5),(2),3\n4,5,6\n", R"-(line 2 has "(1.5)" for "x")-"},
                            {"(1.5) (2) (3)\n4 5 6\n", R"-(line 1 has "(1.5)")-"},
                            {"x,y,z\n1,2,3\n１２３４５６７８９０１２３４,5,6\n", R"(２３..." for "x")"},
                            {"1.5;2;3\n1,234;2;3\n", "other decimal mark"},
                            {"id,east,north,height\n1,2,3,4\n", "does not name all"},
                            {"id,x,y,height\n1,2,3,4\n", "does not name all"},
                            {std::string("\xFF\xFEx\0,\0", 6), "UTF-16"},
                            {"# t, X (mm), Y (mm), Z (mm)\n7,1000,2000,3000\n", "not in metres"},
                            {"", "no rows"}}) {
    EXPECT_TRUE(refuses([&] { read_cloud("a.csv", to_bytes(text)); }, cause)) << text;
  }
}

TEST(TextCloud, KeepsLongStampsAndDefusesNames) {
  EXPECT_EQ(as_csv("a.csv", to_bytes("x,y,z,=stamp(ns),1e5\n1,2,3,0,1\n1,2,3,1567410201745204701,-9007199254740993\n")),
            "x,y,z,stamp_ns,column_1e5\n1,2,3,0,1\n1,2,3,1567410201745204701,-9007199254740993\n");
}

TEST(TextCloud, SaysWhatItAssumes) {
  std::string numbered;
  for (int row = 1; row <= 10; ++row) numbered += std::format("{} 0.5 0.5 0.5\n", row);
  for (const auto& [text, cause] : std::vector<BadFile>{{numbered, "counts its rows"},
                                                        {"a,b,c\n1,2,3\n", "first three columns"},
                                                        {"0,1,2\n0.5,0.5,0.5\n", "if it is a header"},
                                                        {"x y z t\n1 2 3\n1 2 3 1567410201745204701\n", "rounded"}}) {
    EXPECT_NE(join(read_cloud("a.csv", to_bytes(text)).warnings, "").find(cause), std::string::npos) << text;
  }
}

TEST(TextCloud, ReadsEachBlockOfAPtsFileAndChecksTheirCounts) {
  const std::string text = "1\n1 2 3 -900 4 5 6\n2\n7 8 9 10 0 0 255\n";
  EXPECT_EQ(as_csv("a.pts", to_bytes(text + "1 1 1 1 1 1 1\n")),
            "x,y,z,intensity,red,green,blue\n1,2,3,-900,4,5,6\n7,8,9,10,0,0,255\n1,1,1,1,1,1,1\n");
  EXPECT_TRUE(refuses([&] { read_cloud("a.pts", to_bytes(text)); }, "claim 3 points, but the file ends after 2"));
}

TEST(TextCloud, EverySpellingOfATableGivesTheCorrectlyRoundedNumbers) {
  EXPECT_TRUE(rc::check([](std::uint32_t seed) {
    std::mt19937 random(seed);
    const auto pick = [&](const Names& options) { return options[random() % options.size()]; };
    const std::string_view separator = pick({",", ";", "\t", " ", "   ", "; ", "|"});
    const std::string_view end = pick({"\n", "\r\n", "\r"});
    const std::string_view mark = pick({".", ","});
    const std::string_view quote = mark == separator ? "\"" : pick({"", "\""});
    std::string text = std::format("{0}X{1}Y{1}Z{2}", pick({"", "\xEF\xBB\xBF", "Title\n\n"}), separator, end);
    std::vector<double> values;
    for (std::size_t i = 0; i < 60; ++i) {
      const double value = (static_cast<double>(random()) - 2e9) / 991;
      const int digits = 1 + static_cast<int>(random() % 12);
      std::string number =
          random() % 8 == 0 ? std::format("{:.{}e}", value, digits) : std::format("{:.{}f}", value, digits);
      values.push_back(std::stod(number));
      text +=
          std::format("{0}{1}{0}{2}", quote, number.replace(number.find('.'), 1, mark), i % 3 == 2 ? end : separator);
      if (i % 3 == 2) text += pick({"", "", "", end, "# 1 2 3\n"});
    }
    RC_ASSERT(read_cloud("a.csv", to_bytes(text)).bytes == bytes_of(values));
  }));
}

TEST(TextCloud, ThreadsChangeNeitherTheRowsNorTheLineThatIsBlamed) {
  constexpr std::size_t kRows = 90'000;  // several pieces
  std::string text = "x;y;z\r\n";
  std::vector<double> values;
  for (std::size_t row = 0; row < kRows; ++row) {
    text += std::format("{},5;2,25;3,125\r\n{}", row, row % 1000 == 0 ? "\r\n" : "");
    values.insert(values.end(), {static_cast<double>(row) + 0.5, 2.25, 3.125});
  }
  ThreadPool pool(3);
  const CloudFormat& csv = format_to_read("a.csv");
  EXPECT_TRUE(csv.read(to_bytes(text), &pool).bytes == bytes_of(values));
  EXPECT_TRUE(refuses([&] { return csv.read(to_bytes(text + "1.5;2;3\r\n"), &pool); }, "line 90092 has \"1.5\""));
}

}  // namespace
}  // namespace stillmap

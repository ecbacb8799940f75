#include "core/formats/containers/column_table.h"

#include <gtest/gtest.h>

#include <numeric>

#include "tests/support/columns.h"

namespace stillmap {
namespace {

TEST(ColumnTable, GivesIntegersExactlyAndTextByName) {
  const std::vector<std::int64_t> stamps{315966265259836001, -1, 7};
  const std::vector<std::string> names{"BUS", "CAR", "BUS"};
  const ColumnTable table(pack_columns(3, std::array{number_column("Stamp", stamps), text_column("kind", names)}));
  EXPECT_EQ(table.integers("stamp"), stamps);
  EXPECT_EQ(table.numbers("stamp")[2], 7);
  EXPECT_EQ(table.texts("kind"), names);
  EXPECT_THROW((void)table.numbers("kind"), InputError);
  EXPECT_THROW((void)table.texts("absent"), InputError);
}

TEST(ColumnTable, WidensEveryHalfExactly) {
  std::vector<std::uint16_t> halves(1U << 16U);
  std::ranges::iota(halves, 0);
  Column column = number_column("h", halves);
  column.type = "F2";
  const std::vector<double> values = ColumnTable(pack_columns(halves.size(), {&column, 1})).numbers("h");
  for (const std::uint16_t half : halves) {
    const double expected = static_cast<float>(std::bit_cast<Eigen::half>(half));
    ASSERT_TRUE(std::isnan(expected) ? std::isnan(values[half]) : values[half] == expected) << half;
  }
}

TEST(ColumnTable, MakesACloudAndSaysWhatItLeavesOut) {
  std::array columns{text_column("note", {"a", "b"}), number_column<float>("x", {1, 2}),
                     number_column<double>("y", {3, 4}), number_column<std::int16_t>("z", {5, 6})};
  columns[1].missing = {0, 1};
  const Bytes packed = pack_columns(2, columns);
  const Records cloud = read_feather(packed);
  EXPECT_EQ(cloud.point(0), Vector3(1, 3, 5));
  EXPECT_TRUE(std::isnan(cloud.point(1).x()));
  EXPECT_EQ(cloud.warnings.size(), 1);
  EXPECT_THROW((void)ColumnTable(packed).numbers("x"), InputError);
  for (std::size_t size = 0; size < packed.size(); ++size)
    EXPECT_THROW(read_feather(Bytes(packed.data(), packed.data() + size)), InputError);
}

}  // namespace
}  // namespace stillmap

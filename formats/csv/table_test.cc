#include "formats/csv/table.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace lintel {
namespace {

using ::testing::HasSubstr;
using Rows = std::vector<std::vector<std::string>>;

Rows RowsOf(std::string bytes) { return Table::Read(std::move(bytes))->rows; }

TEST(TableTest, ReadsWhatSpreadsheetsSave) {
  const Rows rows = {{"name", "width"}, {"Größe", "9"}};
  for (const char* file :
       {"name,width\nGröße,9", "\xEF\xBB\xBFname,width\r\nGröße,9\r\n",
        "name;width\rGröße;9\r", "sep=|\r\nname|width\r\nGröße|9\r\n",
        "name\twidth\nGröße\t9\n", "\"name\", \"width\"\n Größe , 9 \n"}) {
    EXPECT_EQ(RowsOf(file), rows) << file;
  }
  EXPECT_EQ(RowsOf(std::string("\xFF\xFE"
                               "a\0\t\0b\0",
                               8)),
            (Rows{{"a", "b"}}));
}

TEST(TableTest, QuotesHoldSeparatorsLinesAndQuotes) {
  EXPECT_EQ(RowsOf("\"a;b\",c\n\"say \"\"x,\ny\"\"\",\"\"\n\n,d"),
            (Rows{{"a;b", "c"}, {"say \"x,\ny\"", ""}, {""}, {"", "d"}}));
  EXPECT_EQ(Table::Read("a,b\n1,\"2").status().message(),
            "row 2 has a quote that is not closed");
}

TEST(TableTest, LettersOfALegacyCodePageAreNotGuessed) {
  EXPECT_THAT(Table::Read("name\ncr\xE9\xE9").status().message(),
              HasSubstr(R"(row 2 has "cr\xE9\xE9", which is not UTF-8)"));
}

TEST(TableTest, OneColumnMayHaveDecimalCommas) {
  EXPECT_EQ(RowsOf("width\n9,5\n"), (Rows{{"width"}, {"9,5"}}));
}

TEST(TableTest, ANumberHasOneReadingOrIsRefused) {
  const Table commas = {','};
  const Table semicolons = {';'};
  EXPECT_EQ(*commas.NumberIn("1.200"), 1.2);
  EXPECT_EQ(*commas.NumberIn("9,5"), 9.5);
  EXPECT_EQ(*commas.NumberIn("0,125"), 0.125);
  EXPECT_EQ(*commas.NumberIn("1.5E+03"), 1500);
  EXPECT_EQ(*commas.NumberIn("TRUE"), 1);
  EXPECT_EQ(*semicolons.NumberIn("\u22121,200"), -1.2);
  EXPECT_EQ(*semicolons.NumberIn("9.5"), 9.5);
  EXPECT_THAT(commas.NumberIn("1,200").status().message(),
              HasSubstr("write 1200 or 1,2000"));
  EXPECT_FALSE(semicolons.NumberIn("1.200").ok());
  EXPECT_FALSE(Table{'\t'}.NumberIn("1.200").ok());
  EXPECT_FALSE(Table{'\t'}.NumberIn("1,200").ok());
  for (const char* cell : {"1,200.5", "9 m", "nan", "inf", "#DIV/0!", "5%"}) {
    EXPECT_FALSE(commas.NumberIn(cell).ok()) << cell;
  }
}

}  // namespace
}  // namespace lintel

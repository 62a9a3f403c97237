#include "judge/base/csv.hpp"

#include <gmock/gmock.h>

#include "judge/base/diagnostics.hpp"

namespace gavel {
namespace {

std::vector<std::string> csv_people(std::string_view text) {
  std::vector<std::string> people;
  for (const CsvRow& row :
       parse_csv(text, "t.csv", {{"name", {"full name", "student"}, true}, {"email"}})) {
    people.push_back(row.cells.at("name") + "/" + row.cells.at("email"));
  }
  return people;
}

std::string csv_refusal(std::string_view text) {
  try {
    csv_people(text);
  } catch (const UserError& error) {
    return to_string(error.diagnostic());
  }
  return "accepted";
}

TEST(Csv, ReadsTheSameTableHoweverItWasSaved) {
  for (const char* text : {
           "name,email\n\"Zoë, A\",z@x\nBo,\n",
           "\xEF\xBB\xBFName;E-Mail\r\nZoë, A;z@x\r\nBo",
           "EMAIL\tFull_Name\rz@x\tZoë, A\r\tBo\r",
           "sep=|\nname|email|notes\nZoë, A|z@x|\"two\nlines\"\nBo||\n",
           "Class 7b;;\n;;\n;Name;Email\n; Zoë, A ;z@x\n;;\n\n;Name;Email\n;Bo\u00A0;\n",
           "\"name\";\"email\"\n\"Zoë, A\";\"z@x\"\n\"Bo\";\"\"\n",
       }) {
    EXPECT_THAT(csv_people(text), ::testing::ElementsAre("Zoë, A/z@x", "Bo/")) << text;
  }
}

TEST(Csv, ReadsExcelsUnicodeText) {
  const std::u16string text = u"\uFEFFname\temail\r\n李明\tl@x\r\n";
  EXPECT_THAT(csv_people({reinterpret_cast<const char*>(text.data()), 2 * text.size()}),
              ::testing::ElementsAre("李明/l@x"));
}

TEST(Csv, ALoneColumnKeepsItsCommas) {
  EXPECT_THAT(csv_people("Name\nDoe, Jo\n"), ::testing::ElementsAre("Doe, Jo/"));
}

TEST(Csv, ATitleIsNotTakenForTheHeader) {
  EXPECT_THAT(csv_people("Student,\nName,Seat\nBo,4\n"), ::testing::ElementsAre("Bo/"));
}

TEST(Csv, RowsKnowTheirLine) {
  const auto rows = parse_csv("name\n\n\"a\nb\"\nc\n", "t.csv", {{"name"}});
  ASSERT_EQ(rows.size(), 2);
  EXPECT_EQ(rows[0].line, 3);
  EXPECT_EQ(rows[1].line, 5);
}

TEST(Csv, RefusalsNameTheCause) {
  using ::testing::ContainsRegex;
  EXPECT_THAT(csv_refusal("name\nZo\xEB\n"), ContainsRegex("t.csv:2.*UTF-8"));
  EXPECT_THAT(csv_refusal("name,email\n\"Bo,b@x\nAl,a@x\n"), ContainsRegex(":2.*never closed"));
  EXPECT_THAT(csv_refusal("name,email\nDoe, Jo,j@x\n"), ContainsRegex(":2.*more cells"));
  EXPECT_THAT(csv_refusal("Bo,b@x\n"), ContainsRegex("no row names the columns"));
  EXPECT_THAT(csv_refusal(""), ContainsRegex("no row names the columns"));
  EXPECT_THAT(csv_refusal("email\nb@x\n"), ContainsRegex("no column is headed name"));
  EXPECT_THAT(csv_refusal("name,Name\na,b\n"), ContainsRegex("two columns"));
  EXPECT_THAT(csv_refusal(std::string(kCsvSizeLimit + 1, 'a')), ContainsRegex("larger than"));
}

TEST(Csv, WritesFormulasAsText) {
  EXPECT_EQ(format_csv({{"=1+1", " @x", "-a", "say \"hi\", 李", "", -2.5}}),
            "\xEF\xBB\xBF\"'=1+1\",\"' @x\",\"'-a\",\"say \"\"hi\"\", 李\",,-2.5\r\n");
}

TEST(Csv, SemicolonsGoWithDecimalCommas) {
  EXPECT_EQ(format_csv({{"a.b", 2.5, 100.0}}, CsvStyle::Semicolon),
            "\xEF\xBB\xBF\"a.b\";2,5;100\r\n");
}

TEST(Csv, ReadsATableThatWasCopiedWithItsFences) {
  EXPECT_THAT(csv_people("```csv\nname,email\nBo,b@x\n```\n"), ::testing::ElementsAre("Bo/b@x"));
}

TEST(Csv, FoldsTheCaseOfAnyHeading) {
  EXPECT_EQ(parse_csv("ИМЯ\nБо\n", "t.csv", {{"name", {"имя"}, true}}).at(0).cells.at("name"),
            "Бо");
}

TEST(Csv, AnOpenQuoteDoesNotSwallowRows) {
  EXPECT_THAT(csv_refusal("name,email\n\"Bo,b@x\n\"Al\",a@x\n"),
              ::testing::HasSubstr("never closed"));
}

TEST(Csv, RefusesTooManyRowsAndLongCells) {
  std::string table = "name\n";
  for (std::size_t row = 0; row < kCsvRowLimit; ++row) table += "a\n";
  EXPECT_THAT(csv_refusal(table), ::testing::HasSubstr("100000 rows"));
  EXPECT_THAT(csv_refusal("name\n" + std::string(kCsvValueLimit + 1, 'a')),
              ::testing::HasSubstr("longer than"));
}

}  // namespace
}  // namespace gavel

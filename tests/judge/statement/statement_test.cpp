#include <random>
#include <set>

#include <gmock/gmock.h>

#include "judge/base/text.hpp"
#include "tests/judge/statement/render.hpp"

namespace gavel {
namespace {

TEST(Statement, LineEndsAndByteOrderMarkChangeNothing) {
  for (const DocumentFormat format : {DocumentFormat::Markdown, DocumentFormat::Latex}) {
    EXPECT_EQ(rendered(format, "\uFEFFa\r\n\r\nb\r\rc"), "<p>a</p><p>b</p><p>c</p>");
  }
}

TEST(Statement, PlainTextIsEscapedAndValid) {
  EXPECT_EQ(rendered(DocumentFormat::Text, "<b>\xff"), R"(<pre class="prose">&lt;b&gt;\xff</pre>)");
}

TEST(Statement, FilesAreNotRendered) {
  EXPECT_EQ(rendered(DocumentFormat::Html, "<html><b>"), "");
  EXPECT_EQ(rendered(DocumentFormat::Pdf, "%PDF"), "");
}

TEST(Statement, RefusesALongText) {
  EXPECT_THAT(markdown_html(std::string(kMaxStatementSize + 1, 'a')),
              testing::HasSubstr("longer than"));
}

TEST(Statement, NoJumbleOfMarkupMakesATagOrAttributeOfItsOwn) {
  const std::vector<std::string> pieces = split(
      "<x on=1>|\" on=\"1|{|}|[|]|(|)|$|$$|\\|\n|\n\n|%|&|`|*|![|](map.png)|](https://a|[^n]|"
      "\n[^n]: |{{nextsample}}|\\begin{tabular}|\\begin{itemize}|\\begin{|\\end{|\\item|\\verb|"
      "\\href{https://|\\url|\\def\\a|\\a|#1|\\includegraphics|\\multicolumn|\\\"|\\caption|\xC3",
      '|');
  const std::set<std::string> attributes = {"class", "href",  "src",    "alt",
                                            "width", "start", "colspan"};
  std::mt19937 random(1);
  for (int round = 0; round < 4000; ++round) {
    std::string text;
    for (int i = 0; i < 14; ++i) text += pieces[random() % pieces.size()];
    const std::string html =
        rendered(round % 2 == 0 ? DocumentFormat::Markdown : DocumentFormat::Latex, text);
    ASSERT_EQ(html.find("<x"), html.npos) << text;
    // Quotes come in pairs, and what stands before each pair is one of our attributes.
    const std::vector<std::string> parts = split(html, '"');
    ASSERT_EQ(parts.size() % 2, 1) << text;
    for (std::size_t i = 0; i + 1 < parts.size(); i += 2) {
      const std::string name = split(parts[i], ' ').back();
      ASSERT_TRUE(attributes.contains(name.substr(0, name.size() - 1))) << text;
      ASSERT_EQ(parts[i + 1].find('<'), html.npos) << text;
    }
  }
}

TEST(Statement, RefersOnlyToWhatItShowsOrLinksTo) {
  const Document document{
      .content = Blob::of_text("The solution is a path. ![](maze.png) [All](data.zip)"),
      .assets = {{"maze.png"}, {"data.zip"}, {"solution.png"}}};
  EXPECT_TRUE(refers_to(document, "maze.png"));
  EXPECT_TRUE(refers_to(document, "data.zip"));
  EXPECT_FALSE(refers_to(document, "solution.png"));
}

TEST(Statement, WarnsOfWhatReadersWouldMiss) {
  const auto warnings = [](std::string text) {
    std::string all;
    for (const Diagnostic& warning :
         statement_warnings({.statements = {{"en", {}, Blob::of_text(std::move(text))}}})) {
      all += warning.message;
    }
    return all;
  };
  EXPECT_EQ(warnings("Fine."), "");
  EXPECT_THAT(warnings(std::string(kMaxStatementSize + 1, 'a')), testing::HasSubstr("longer than"));
  EXPECT_THAT(warnings("![](map.png)"), testing::HasSubstr("map.png"));
  EXPECT_THAT(warnings("caf\xe9"), testing::HasSubstr("not in UTF-8"));
}

TEST(Statement, MathsCanDoWithoutScripts) {
  EXPECT_EQ(with_plain_maths(markdown_html(R"($a_1<10^{18}\cdot\binom{2}{1}\text{ if}$)")),
            R"(<p><span class="math"><i>a</i><sub>1</sub>&lt;10<sup>18</sup>·\binom{2}{1} if)"
            "</span></p>");
}

}  // namespace
}  // namespace gavel

#include <gmock/gmock.h>

#include "tests/judge/server/statement/render.hpp"

namespace gavel {
namespace {

std::string from_markdown(std::string text) {
  return rendered(DocumentFormat::Markdown, std::move(text));
}

TEST(Markdown, KeepsMathsWhole) {
  EXPECT_EQ(from_markdown("$a*b*c < d_1$ and $$x$$"),
            R"(<p><span class="math">a*b*c &lt; d_1</span> and )"
            R"(<span class="math display">x</span></p>)");
}

TEST(Markdown, DollarsInCodeOrEscapedAreNotMaths) {
  EXPECT_EQ(from_markdown("`$` is a guard, and `$` again; \\$1 or \\$2"),
            "<p><code>$</code> is a guard, and <code>$</code> again; $1 or $2</p>");
  EXPECT_EQ(from_markdown("```\n$.$\n```"), "<pre><code>$.$\n</code></pre>");
}

TEST(Markdown, HtmlStaysText) {
  EXPECT_EQ(from_markdown("<script>alert(1)</script> &le;"),
            "<p>&lt;script&gt;alert(1)&lt;/script&gt; &le;</p>");
}

TEST(Markdown, LinksLeadToTheWebOrToAssets) {
  EXPECT_EQ(from_markdown("[a](https://example.org/?x=\"&amp;y)"),
            R"(<p><a href="https://example.org/?x=&quot;&amp;y">a</a></p>)");
  EXPECT_EQ(from_markdown("[a](tree.pdf)"), R"(<p><a href="/files/tree.pdf">a</a></p>)");
  for (const std::string target : {"javascript:alert(1)", "JaVa&#83;cript:x", "data:text/html,x",
                                   "//example.org", "/site/logout", "../data/secret/1.ans", ""}) {
    EXPECT_EQ(from_markdown("[a](" + target + ")"), "<p>a</p>") << target;
  }
}

TEST(Markdown, ImagesAreOnlyItsOwnAssets) {
  EXPECT_EQ(from_markdown("![a *\"b\"*](./map.png)"),
            R"(<p><img src="/files/map.png" alt="a &quot;b&quot;"></p>)");
  EXPECT_EQ(from_markdown("![](my%20plan.svg)"),
            R"(<p><img src="/files/my%20plan.svg" alt=""></p>)");
  for (const std::string target : {"https://example.org/a.png", "../map.png", "/map.png"}) {
    EXPECT_EQ(from_markdown("![a](" + target + ")"),
              R"(<p><span class="remark">The image )" + target +
                  " is not among the statement's files.</span></p>");
  }
}

TEST(Markdown, TablesHeadingsAndLists) {
  EXPECT_EQ(from_markdown("# In\n3. a\n\n|x|\n|-:|\n|1|"),
            R"(<h2>In</h2><ol start="3"><li>a</li></ol><table><thead><tr><th class="right">x</th>)"
            R"(</tr></thead><tbody><tr><td class="right">1</td></tr></tbody></table>)");
}

TEST(Markdown, CodeBlocksAreAsTyped) {
  const std::string grid = "~~~\n|.|\n|-|\n[^a]: b\n";
  EXPECT_EQ(from_markdown("```\n" + grid + "```"), "<pre><code>" + grid + "</code></pre>");
}

TEST(Markdown, Footnotes) {
  EXPECT_EQ(from_markdown("a[^x] b[^y] `[^x]`\n\n[^x]: *one*\ntwo"),
            "<p>a<sup>[1]</sup> b[^y] <code>[^x]</code></p>"
            "<ol class=\"footnotes\"><li><p><em>one</em>\ntwo</p></li></ol>");
}

TEST(Markdown, PlacesSamples) {
  EXPECT_EQ(from_markdown("{{nextsample}}\n\n{{remainingsamples}} `{{nextsample}}`"),
            R"(<p><span class="next-sample"></span></p><p><span class="remaining-samples"></span>)"
            " <code>{{nextsample}}</code></p>");
}

TEST(Markdown, RefusesDeepNestingAndExpansion) {
  EXPECT_THAT(from_markdown(std::string(10000, '>') + "a"), testing::HasSubstr("cannot be shown"));
  std::string text = "[a]: https://" + std::string(100000, 'x') + "\n\n";
  for (int i = 0; i < 1000; ++i) text += "[a] ";
  EXPECT_LE(from_markdown(text).size(), 8 * kMiB);
}

}  // namespace
}  // namespace gavel

#include <gmock/gmock.h>

#include "tests/judge/statement/render.hpp"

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

TEST(Markdown, NoListOrCellStartsInsideMaths) {
  EXPECT_EQ(from_markdown("$$\nf = a\n+ b\n\n- c\n$$"),
            "<p><span class=\"math display\">f = a\n+ b\n\n- c</span></p>");
  EXPECT_EQ(from_markdown("> $a\n> - b$"),
            "<blockquote><p><span class=\"math\">a\n - b</span></p></blockquote>");
  EXPECT_THAT(from_markdown("|a|b|\n|-|-|\n| $|s| \\le 9$ | $\\|v\\|$ |\n| $ | $ |"),
              testing::HasSubstr(R"(<tr><td><span class="math">|s| \le 9</span></td>)"
                                 R"(<td><span class="math">\|v\|</span></td></tr>)"
                                 "<tr><td>$</td><td>$</td></tr>"));
}

TEST(Markdown, PricesAreNotMaths) {
  for (const std::string text : {"It costs $5 and $10.", "$5-$10", "5$ or 10$"}) {
    EXPECT_EQ(from_markdown(text), "<p>" + text + "</p>");
  }
}

TEST(Markdown, HidesCommentsOutsideCode) {
  EXPECT_EQ(from_markdown("a\n\n<!-- jury\n\n# $x$ -->\n\nb<!-- `c` -->d\n\n<!-- never closed"),
            "<p>a</p><p>bd</p>");
  EXPECT_EQ(from_markdown("`<!-- a -->`\n\n    <!-- $b$ --> $c$"),
            "<p><code>&lt;!-- a --&gt;</code></p>"
            "<pre><code>&lt;!-- $b$ --&gt; $c$\n</code></pre>");
}

TEST(Markdown, BecomesLatex) {
  EXPECT_EQ(markdown_latex("A & B",
                           "## In\n\n*100%* of `a_b`[^n], $a_b$<!-- x -->\n\n"
                           "|p|q|\n|-|-|\n|$|s|$|#|\n\n[^n]: Yes."),
            "\\problemname{A \\& B}\n%% plainproblemname: A & B\n\n\\section*{In}\n\n"
            "\\emph{100\\%} of \\texttt{a\\_b}\\footnote{Yes.}, $a_b$\n\n"
            "\\begin{center}\n\\begin{tabular}{|l|l|}\n\\hline\np & q \\\\\n\\hline\n"
            "$|s|$ & \\# \\\\\n\\hline\n\\end{tabular}\n\\end{center}\n\n");
}

}  // namespace
}  // namespace gavel

#include <gmock/gmock.h>

#include "tests/judge/statement/render.hpp"

namespace gavel {
namespace {

std::string from_html(const std::string& html) { return rendered(DocumentFormat::Html, html); }

TEST(Sanitiser, KeepsTextAndStructure) {
  EXPECT_EQ(from_html("<P style='color:red'>求 <b>a</b><font size=9>x<sub>1</sub></font>&le;2<br>"),
            "<p>求 <strong>a</strong>x<sub>1</sub>≤2<br></p>");
  EXPECT_EQ(from_html("<center><img src=map.png onerror=x()></center>"),
            R"(<div class="center"><img src="/files/map.png" alt=""></div>)");
  EXPECT_EQ(from_html("<p>0<=a, b < 9 && c</p>"), "<p>0&lt;=a, b &lt; 9 &amp;&amp; c</p>");
}

TEST(Sanitiser, DropsWhatCouldActOrFetch) {
  EXPECT_EQ(from_html("<div onclick=x()><script>x()</script><style>p{}</style>"
                      "<a href=' javascript:x()'>a</a><a href='https://e.test/\"'>b</a></div>"),
            R"(<div>a<a href="https://e.test/&quot;">b</a></div>)");
  for (const char* html : {"<img src='https://e.test/a.png'>", "<iframe src=map.png></iframe>",
                           "<svg><script>x()</script></svg>"}) {
    EXPECT_THAT(from_html(html), testing::StartsWith(R"(<span class="remark">)"));
  }
}

TEST(Sanitiser, FindsMathsOutsideCode) {
  EXPECT_EQ(from_html(R"(<p>$a&lt;b$, \[x\], $5 and $10 <code>$c$</code></p>)"),
            R"(<p><span class="math">a&lt;b</span>, <span class="math display">x</span>, )"
            "$5 and $10 <code>$c$</code></p>");
}

TEST(Sanitiser, RecoversTheTexOfAFormulaThatKatexHasSet) {
  for (const std::string mathml :
       {"<math><mi>n</mi><annotation>n \\le 10^5</annotation></math>", "n≤105n \\le 10^5"}) {
    EXPECT_EQ(from_html("<span class=katex><span class=katex-mathml>" + mathml +
                        "</span><span class=katex-html>n≤10<span>5</span></span></span>"),
              R"(<span class="math">n \le 10^5</span>)");
  }
}

TEST(Sanitiser, ReadsADeclaredEncoding) {
  EXPECT_EQ(from_html("<meta charset=gbk><p>\xc7\xf3\xba\xcd</p>"), "<p>求和</p>");
}

TEST(Sanitiser, SaysWhenATextIsNestedTooDeeply) {
  std::string html;
  for (int i = 0; i < 50'000; ++i) html += "<div>";
  EXPECT_THAT(from_html(html + "x"), testing::HasSubstr("cannot be shown"));
}

TEST(Sanitiser, ShowsHtmlInsideMarkdown) {
  EXPECT_EQ(from_html(html_of_mixed_markdown("*a*<sup onclick=x>2</sup> $b<c$", {})),
            R"(<p><em>a</em><sup>2</sup> <span class="math">b&lt;c</span></p>)");
}

}  // namespace
}  // namespace gavel

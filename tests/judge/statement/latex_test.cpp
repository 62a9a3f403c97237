#include <gmock/gmock.h>

#include "tests/judge/statement/render.hpp"

namespace gavel {
namespace {

std::string from_latex(std::string text) {
  return rendered(DocumentFormat::Latex, std::move(text));
}

TEST(Latex, ParagraphsCommentsAndLigatures) {
  EXPECT_EQ(
      from_latex("\\problemname{T}\n\\noindent ``a''---b%c\n  d 5\\% % e\n\nf~<g> \\'e\\ss x"),
      "<p>“a”—bd 5%</p><p>f\u00A0&lt;g&gt; e\u0301ßx</p>");
}

TEST(Latex, CodeIsAsTyped) {
  EXPECT_EQ(from_latex(R"(\texttt{a << b--} \verb|%$<|)"),
            "<p><code>a &lt;&lt; b--</code> <code>%$&lt;</code></p>");
  EXPECT_EQ(from_latex("\\begin{verbatim}\n{ % <\n\\end{verbatim}"),
            "<pre><code>{ % &lt;\n</code></pre>");
}

TEST(Latex, DeclarationsEndWithTheirGroup) {
  EXPECT_EQ(from_latex("{\\bf a\n\nb} c \\it{d} e"),
            "<p><strong>a </strong></p><p><strong>b</strong> c <em>d</em> e</p>");
}

TEST(Latex, Maths) {
  EXPECT_EQ(from_latex(R"($a<\$$$b \text{ $c$}$ \[d\] $$$e$$$)"),
            R"(<p><span class="math">a&lt;\$</span><span class="math">b \text{ $c$}</span> )"
            R"(<span class="math display">d</span> <span class="math">e</span></p>)");
  EXPECT_EQ(from_latex(R"(\begin{align*}a&=b\label{x}\end{align*})"),
            R"(<p><span class="math display">\begin{aligned}a&amp;=b\end{aligned}</span></p>)");
}

TEST(Latex, MacrosWorkInTextAndMaths) {
  EXPECT_EQ(from_latex(R"(\newcommand{\maxn}{10^4}\def\two#1{#1#1}\two{ab} $n\le\maxn$)"),
            R"(<p>abab <span class="math">n\le 10^4 </span></p>)");
}

TEST(Latex, NestedLists) {
  EXPECT_EQ(from_latex(R"(\begin{itemize}\item[x] a \item \begin{enumerate}\item b\end{enumerate})"
                       R"(\end{itemize})"),
            "<ul><li><strong>x</strong> a</li><li><ol><li>b</li></ol></li></ul>");
}

TEST(Latex, Tables) {
  EXPECT_EQ(from_latex(R"(\begin{tabular}{|l|l|}\hline a\&b & c \\ \hline)"
                       R"( \multicolumn{2}{c}{d} \\ \hline \end{tabular})"),
            R"(<table><tbody><tr><td>a&amp;b</td><td>c</td></tr><tr><td colspan="2">d</td></tr>)"
            "</tbody></table>");
}

TEST(Latex, Figures) {
  EXPECT_EQ(from_latex(R"(\ref{m}\begin{figure}[h]\includegraphics[width=.5\textwidth]{map})"
                       R"(\caption{A}\label{m}\end{figure})"),
            R"(<p>1</p><div class="center"><p><img src="/files/map.png" alt="" width="50%"></p>)"
            R"(<div class="caption">Figure 1: A</div></div>)");
  EXPECT_EQ(from_latex(R"(\includegraphics{tree})"),
            R"(<p><a href="/files/tree.pdf">Figure: tree.pdf</a></p>)");
}

TEST(Latex, LinksAndFootnotes) {
  EXPECT_EQ(from_latex(R"(\href{javascript:x}{a}\footnote{\url{https://example.org/a%20b}})"),
            R"(<p>a<sup>[1]</sup></p><ol class="footnotes"><li>)"
            R"(<a href="https://example.org/a%20b">https://example.org/a%20b</a></li></ol>)");
}

TEST(Latex, PolygonStatement) {
  EXPECT_EQ(from_latex("\\begin{problem}{T}{standard input}{standard output}{1 second}{256 MB}\n"
                       "a\n\\InputFile\nb\n\\Examples\n\\begin{example}\\exmpfile{1}{2}%\n"
                       "\\end{example}\n\\Note\nc\n\\end{problem}"),
            R"(<p>a</p><h2>Input</h2><p>b</p><span class="remaining-samples"></span>)"
            "<h2>Note</h2><p>c</p>");
}

TEST(Latex, ReadsNoFileAndShowsWhatItDoesNotKnow) {
  EXPECT_EQ(from_latex(R"(\input{../data/secret/1.ans}\odd{a})"),
            R"(<span class="remark">The file ../data/secret/1.ans is not included here.</span>)"
            R"(<p><code>\odd</code>a</p>)");
}

TEST(Latex, RefusesDeepNestingAndExpansion) {
  std::string doubling = R"(\def\a#1{#1#1#1#1#1#1#1#1}\def\b#1{\a{\a{\a{#1}}}})";
  for (const std::string& text :
       {std::string(1000, '{'), std::string(R"(\def\a{\a}\a)"), std::string(R"(\def\a{\a}$\a$)"),
        doubling + R"(\b{\b{\b{x}}})"}) {
    EXPECT_THAT(from_latex(text), testing::HasSubstr("cannot be shown")) << text;
  }
}

TEST(Latex, HidesWhatLatexWouldNotPrint) {
  EXPECT_EQ(from_latex(R"(a\iffalse{ \ifx $ \else b \fi c\else.\fi$d\iff e$)"),
            R"(<p>a.<span class="math">d\iff e</span></p>)");
  EXPECT_EQ(from_latex(R"(\newif\ifjury\ifjury a\fi\jurytrue\ifjury b\else c\fi\if0 d\fi)"),
            "<p>b</p>");
  EXPECT_EQ(from_latex("\\begin{document}a\\begin{comment}{ $\\end{comment}\\end{document} b"),
            "<p>a</p>");
}

}  // namespace
}  // namespace gavel

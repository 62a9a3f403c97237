#include "judge/statement/statement.hpp"
#include "tests/end_to_end/formats/foreign_judging.hpp"
#include "tests/support/zip.hpp"

namespace gavel::testing {
namespace {

const std::string kFpsTests =
    "<test_input>1\r\n</test_input><test_input><![CDATA[2]]></test_input>"
    "<test_output>2</test_output><test_output>\n  <![CDATA[4]]>\n</test_output>";

std::string fps_item(const std::string& parts) {
  return "<item><time_limit unit='ms'>9000</time_limit><memory_limit unit='kb'>262144"
         "</memory_limit>" +
         parts + "</item>\n";
}

std::string fps_of(const std::string& items, const std::string& encoding = "UTF-8") {
  return "<?xml version='1.0' encoding='" + encoding +
         "'?>\n<!DOCTYPE fps PUBLIC 'fps' 'fps.dtd'>\n<fps version='1.4'>\n" + items + "</fps>";
}

TEST(Fps, PairsTestsHoweverTheyAreListed) {
  const Folder work;
  for (const std::string& tests :
       {kFpsTests,
        {"<test_input>1</test_input><test_output>2</test_output>"
         "<test_input>2</test_input><test_input>4</test_input>"},
        {"<test_input name='a'>1</test_input><test_input filename='b.in'>2</test_input>"
         "<test_output filename='b.out'>4</test_output><test_output name='a'>2</test_output>"}}) {
    const fs::path path = work.write("p.xml", fps_of(fps_item(tests)));
    EXPECT_EQ(outcome_of(path, wrong_on("")), "AC") << tests;
    EXPECT_EQ(outcome_of(path, wrong_on("2")), "WA") << tests;
  }
  const Problem problem = load_problem(work / "p.xml");
  EXPECT_EQ(problem.id, "p");
  EXPECT_EQ(problem.limits.time, from_seconds(9));
  EXPECT_EQ(problem.limits.memory, 256 * kMiB);
}

TEST(Fps, ScoresByTheMarksInTheTestsNames) {
  std::string tests;
  for (const auto& [name, n] : {std::pair{"a.1[40]", 1}, {"a.2[10]", 2}, {"b[150]", 3}}) {
    tests += fmt::format(
        "<test_input name='{0}'>{1}</test_input><test_output name='{0}'>{2}"
        "</test_output>",
        name, n, 2 * n);
  }
  const Folder work({{"p.xml", fps_of(fps_item(tests))}});
  EXPECT_EQ(outcome_of(work / "p.xml", wrong_on("2")), "WA 75");
}

TEST(Fps, GivesEachCheckerItsFilesInItsOwnOrder) {
  const Folder work;
  for (const char* checker : {R"(<spj language="C"><![CDATA[#include <stdio.h>
int n(char* name) { int x = 0; fscanf(fopen(name, "r"), "%d", &x); return x; }
int main(int c, char** a) { return n(a[3]) != n(a[2]) + 1; }]]></spj>)",
                              R"(<spj language="C++"><![CDATA[#include "testlib.h"
int main(int c, char** a) {
  registerTestlibCmd(c, a);
  quitf(ouf.readInt() == ans.readInt() + 1 ? _ok : _wa, "checked");
}]]></spj>)"}) {
    const fs::path path = work.write("p.xml", fps_of(fps_item(kFpsTests + checker)));
    EXPECT_EQ(outcome_of(path, "print(2 * n + 1)"), "AC") << checker;
    EXPECT_EQ(outcome_of(path, "print(2 * n - 1)"), "WA") << checker;
  }
}

TEST(Fps, ShowsAStatementInGbkWithItsImages) {
  const std::string parts = R"(
<description><![CDATA[<p onclick="x"><img src="http://old.test/a.png"></p>[md]**b** $n$[/md]]]>
</description><hint><![CDATA[<img src="data:image/gif;base64,R0lG">]]></hint>
<sample_input>2</sample_input><sample_output>4</sample_output>
<sample_input>5</sample_input><sample_output>mistyped</sample_output>
<img><src>http://old.test/a.png</src><base64>cG5n</base64></img>
<solution language="Python">print(2 * int(input()))</solution>
<solution language="Java">class Main {}</solution><prepend language="Java">class Main {</prepend>)";
  const std::string title = "<title>\xc7\xf3\xba\xcd</title>";
  const Folder work({{"p.xml", fps_of(fps_item(kFpsTests + title + parts), "GB2312")}});
  const Problem problem = load_problem(work / "p.xml");
  EXPECT_EQ(problem.titles.at("zh"), "求和");
  EXPECT_THAT(statement_html(problem.statements.at(0), "/"),
              ::testing::AllOf(HasSubstr(R"(<p><img src="/figure1.png" alt=""></p>)"),
                               HasSubstr(R"(<strong>b</strong> <span class="math">n</span>)"),
                               HasSubstr("<h2>提示</h2>"), HasSubstr("/figure2.gif")));
  EXPECT_EQ(problem.statements[0].assets.at(0).content.read(), "png");
  EXPECT_EQ(problem.tests.at(0).name + problem.tests[0].input->read(), "sample/12");
  EXPECT_EQ(problem.shown_samples.size(), 1);
  EXPECT_THAT(problem.skipped.at(0).message, HasSubstr("java cannot be used"));
  ASSERT_EQ(gavel_in(work, {"import", "p.xml"}).exit_code, 0);
  for (const char* place : {"p.xml", "p"}) {
    EXPECT_EQ(judge_examples(work / place), (Outcomes{{"solution1.py", "AC"}}));
  }
}

TEST(Fps, ListsTheProblemsOfAZippedFile) {
  const Folder work(
      {{"set.zip", zip_of({{"problem.xml",
                            fps_of(fps_item("<remote_oj>poj</remote_oj>") + fps_item(kFpsTests) +
                                   fps_item(kFpsTests + "<test_input/>"))}})}});
  EXPECT_EQ(outcome_of(work / "set.zip/2", wrong_on("")), "AC");
  const std::vector<FoundProblem> all = load_problems(work / "set.zip");
  ASSERT_EQ(all.size(), 3);
  EXPECT_TRUE(all[0].skipped);
  EXPECT_THAT(all[0].fault.message, HasSubstr("judged on another site"));
  EXPECT_EQ(all[1].problem.value().id, "2");
  EXPECT_FALSE(all[2].skipped);
  EXPECT_THAT(to_string(all[2].fault),
              HasSubstr("problem.xml:9: error: this problem has 3 test_in"));
  EXPECT_EQ(gavel_in(work, {"import", "set.zip"}).exit_code, 2);
  EXPECT_TRUE(fs::exists(work / "set/2/problem.yaml"));
}

TEST(Fps, RefusesEntitiesDamageAndWhatIsPastTheLimits) {
  const auto repeated = [](const std::string& text, int count) {
    std::string all;
    while (count-- > 0) all += text;
    return all;
  };
  const Folder work;
  for (const auto& [xml, words] :
       Outcomes{{"<!DOCTYPE fps [<!ENTITY a 'aa'>]><fps>&a;</fps>", "declares entities"},
                {"<fps>\n<item><test_input><![CDATA[1", "p.xml:2: error: this XML is damaged"},
                {fps_of("\xff\xff", "GBK"), "not in the encoding that it declares"},
                {fps_of(repeated("<a>", 1'000'001)), "more than 1000000 tags"},
                {fps_of(repeated("<item/>", 10'001)), "more than 10000 problems"}}) {
    EXPECT_THAT(refusal_of(work.write("p.xml", xml)), HasSubstr(words));
  }
  fs::resize_file(work / "p.xml", 513 * kMiB);
  EXPECT_THAT(refusal_of(work / "p.xml"), HasSubstr("larger than 512 MiB"));
}

}  // namespace
}  // namespace gavel::testing

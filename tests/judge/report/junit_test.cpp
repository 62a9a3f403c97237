#include "judge/report/junit.hpp"

#include <gmock/gmock.h>

namespace gavel {
namespace {

TEST(Junit, CountsEachOutcome) {
  const Result result{.verdict = Verdict::WA,
                      .tests = {{"a", Verdict::AC, from_seconds(0.25)},
                                {"b", Verdict::WA, from_seconds(1)},
                                {"c", Verdict::JE}}};
  EXPECT_THAT(junit_xml({to_junit("ada", result)}),
              ::testing::HasSubstr(R"(<testsuite name="ada" tests="3" failures="1" errors="1" )"
                                   R"(skipped="0" time="1.250">)"));
}

TEST(Junit, WorkThatRanNoTestIsAFailure) {
  for (const Result& result : {Result{.verdict = Verdict::CE}, Result{.status = Status::Missing}}) {
    EXPECT_THAT(junit_xml({to_junit("ada", result)}),
                ::testing::HasSubstr(R"(tests="1" failures="1")"));
  }
}

TEST(Junit, AnyBytesStayText) {
  const std::string xml =
      junit_xml({{"\"<a>", {{"t", JunitCase::Outcome::Failed, "", "]]></failure>\x01\xFF"}}}});
  EXPECT_THAT(xml, ::testing::HasSubstr("name=\"&quot;&lt;a"));
  EXPECT_THAT(xml, ::testing::HasSubstr("]]&gt;&lt;/failure&gt;\\x01\\xff</failure>"));
}

}  // namespace
}  // namespace gavel

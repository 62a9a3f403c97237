#include "judge/report/grade_text.hpp"

#include <gmock/gmock.h>

namespace gavel {
namespace {

TEST(GradeText, FollowsAFailureWithTheCommandThatRepeatsIt) {
  const Result result{.verdict = Verdict::WA,
                      .tests = {{.name = "secret/1", .verdict = Verdict::WA, .message = "is odd"}},
                      .test_count = 1};
  const GradeDetails details{.repeat_command = {"gavel", "grade", "my sum", "a.c"},
                             .why_not_shrunk = "there is no reference"};
  EXPECT_THAT(format_grade(result, details, {}),
              ::testing::HasSubstr("\nWA on secret/1: is odd\n"
                                   "\nTo repeat this test: gavel grade 'my sum' a.c\n"
                                   "\nNot shrunk: there is no reference.\n\nWA  "));
}

}  // namespace
}  // namespace gavel

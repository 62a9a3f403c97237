#include <algorithm>
#include <map>
#include <set>

#include <gmock/gmock.h>

#include "generators/spec/plan.hpp"
#include "judge/base/text.hpp"
#include "judge/package/load.hpp"
#include "judge/testdata/lock.hpp"
#include "judge/testdata/test_maker.hpp"
#include "tests/support/engine.hpp"
#include "tests/support/sum_problem.hpp"

namespace gavel::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::ThrowsMessage;

/// Few inputs, so that the plan soon has tried them all.
const std::string kShortSumSpec = "vars: {n: 1..3, a: -3..3}\ninput:\n- n\n- a[n]\n";

Files planned(Files changes) {
  changes.insert({{"tests.yaml", "-"}, {"input.yaml", kShortSumSpec}});
  changes.insert({{"data/sample/1.in", "1\n2\n"}, {"data/sample/1.ans", "2\n"}});
  return sum_problem(changes);
}

std::string c_program(const std::string& body) {
  return "#include <stdio.h>\nint main(void) {" + body + "}\n";
}

Problem made(const Folder& folder, Engine& engine = shared_engine()) {
  Problem problem = load_problem(folder.path());
  make_tests(engine.toolchain, problem);
  return problem;
}

std::vector<std::string> secret_parts(const Problem& problem,
                                      std::optional<Blob> gavel::Test::* part) {
  std::vector<std::string> texts;
  for (const Test& test : problem.tests) {
    if (!test.sample) texts.push_back((test.*part)->read());
  }
  return texts;
}

std::vector<std::string> inputs_of(const Problem& problem) {
  return secret_parts(problem, &Test::input);
}

std::vector<std::string> answers_of(const Problem& problem) {
  return secret_parts(problem, &Test::answer);
}

TEST(ChosenPlan, FindsBothSidesOfACaseThatChanceNeverHits) {
  const Folder folder(
      {{"input.yaml", "vars: {x: 1..10^9}\ninput: [x]\n"},
       {"submissions/accepted/a.c",
        c_program(R"(long x; scanf("%ld", &x); puts(x > 618033988 ? "yes" : "no");)")}});
  const Problem problem = made(folder);
  EXPECT_THAT(inputs_of(problem), AllOf(Contains("618033988\n"), Contains("618033989\n")));
  EXPECT_LE(problem.tests.size(), 100U);
}

TEST(ChosenPlan, IsTheSameFromAnEmptyCacheOnOneCore) {
  const Folder folder(planned({}));
  const Folder cache;
  SandboxOptions options = SandboxOptions::from_environment();
  options.jobs = 1;
  Engine serial(options, cache.path());
  EXPECT_EQ(inputs_of(made(folder, serial)), inputs_of(made(folder)));
}

TEST(ChosenPlan, GoesOnWhereAValidatorRefuses) {
  const Folder folder(planned(
      {{"input_validators/odd.c",
        c_program(R"(int n, a; scanf("%d %d", &n, &a); return n == 3 || a == 0 ? 43 : 42;)")}}));
  const Problem problem = made(folder);
  EXPECT_GT(problem.tests.size(), 30U);
  EXPECT_THAT(inputs_of(problem), Each(Not(::testing::ContainsRegex("^(3\n|.\n0)"))));
  EXPECT_THAT(problem.plan_notes.at("secret/"),
              Contains(Field(&Diagnostic::message, AllOf(HasSubstr("max-n"), HasSubstr("odd.c")))));
}

TEST(ChosenPlan, LeavesOutWhatAValidatorIsTooSlowFor) {
  const Folder folder(planned({{"input_validators/slow.c",
                                c_program(R"(int n, a, b, c; scanf("%d %d %d %d", &n, &a, &b, &c);
    if (n == 3 && a + b + c == 9) for (volatile long i = 0; i < 5e9; ++i) {}
    return 42;)")}}));
  Problem problem = load_problem(folder.path());
  problem.limits.validation_time = std::chrono::milliseconds(500);
  make_tests(shared_engine().toolchain, problem);
  EXPECT_THAT(inputs_of(problem), AllOf(Contains("1\n-3\n"), Not(Contains("3\n3 3 3\n"))));
}

TEST(ChosenPlan, NamesTheValidatorThatRefusesEverything) {
  const Folder folder(planned({{"input_validators/none.c", c_program("return 43;")}}));
  EXPECT_THAT([&] { made(folder); }, ThrowsMessage<UserError>(HasSubstr("none.c refuses it")));
}

TEST(ChosenPlan, IsRefusedIfTheLargestInputPassesTheLimit) {
  const Folder folder(
      planned({{"input.yaml", "vars: {n: 1..5*10^7, a: 1..10^9}\ninput: [n, 'a[n]']\n"}}));
  EXPECT_THAT([&] { made(folder); }, ThrowsMessage<UserError>(HasSubstr("larger than 256 MiB")));
}

TEST(ChosenPlan, TriesTheWordsThatTheReferenceLooksForAndNotThoseItPrints) {
  const Folder folder(Files{
      {"problem.yaml", sum_problem_yaml()},
      {"input.yaml", "vars: {n: 1..3, s: {string: a-z, length: 1..9}}\ninput: [n, 's[n]']\n"},
      {"submissions/accepted/a.c", "#include <string.h>\n" + c_program(R"(char s[10]; int count = 0;
    while (scanf("%s", s) == 1) count += strcmp(s, "walrus") == 0;
    if (count == 0) puts("nothing"); else printf("%d\n", count);)")}});
  const Problem problem = made(folder);
  EXPECT_THAT(answers_of(problem), AllOf(Contains("1\n"), Contains("2\n"), Contains("nothing\n")));
  EXPECT_THAT(inputs_of(problem), Each(Not(HasSubstr("nothing"))));
}

TEST(ChosenPlan, KeepsThePromiseAboutAnswers) {
  const Folder folder(planned({{"input.yaml", kShortSumSpec + "answer: {never: -1}\n"}}));
  EXPECT_THAT(answers_of(made(folder)), AllOf(Not(Contains("-1\n")), Contains("-2\n")));
  folder.write("tests.yaml", "tests: {a: {text: \"1\\n-1\"}}");
  EXPECT_THAT([&] { made(folder); }, ThrowsMessage<UserError>(HasSubstr("must never be")));
}

TEST(ChosenPlan, ReportsAReferenceThatCrashesOnSomeInputs) {
  const Folder folder(
      planned({{"submissions/accepted/first.c", sum_solution("if (!sum) abort();")}}));
  const Problem problem = made(folder);
  EXPECT_THAT(problem.plan_notes.at("secret/"),
              Contains(AllOf(Field(&Diagnostic::severity, Severity::Error),
                             Field(&Diagnostic::message, HasSubstr(R"(such as "1\n0\n")")))));
}

TEST(ChosenPlan, PacksSmallCasesIntoFewFiles) {
  const Folder folder(
      {{"input.yaml", "vars: {T: 1..50, x: 1..300}\ninput: [T, {repeat: T, line: x}]\n"},
       {"submissions/accepted/a.c",
        c_program(R"(int x; scanf("%d", &x); while (scanf("%d", &x) == 1) printf("%d\n", x);)")}});
  const Problem problem = made(folder);
  const auto packed = std::ranges::find(problem.tests, "secret/packed-3", &gavel::Test::name);
  ASSERT_NE(packed, problem.tests.end());
  EXPECT_THAT(packed->input->read(), ::testing::StartsWith("50\n"));
}

TEST(ChosenPlan, KeepsEachGroupWithinItsBounds) {
  const Folder folder(
      planned({{"input.yaml", kShortSumSpec + "groups: {one: {n: 1}}\n"},
               {"tests.yaml", "groups: {one: {points: 40}, all: {points: 60}}\n"}}));
  const Problem problem = made(folder);
  EXPECT_LE(problem.tests.size(), 100U);
  std::map<std::string, std::set<char>> sizes;
  for (const gavel::Test& test : problem.tests) sizes[test.group].insert(test.input->read()[0]);
  EXPECT_THAT(sizes["secret/one"], ElementsAre('1'));
  EXPECT_THAT(sizes["secret/all"], ElementsAre('1', '2', '3'));
}

TEST(LockedPlan, StaysWhenTheReferenceChanges) {
  const Folder folder(planned({}));
  const Problem first = made(folder);
  write_lock(first, false);
  const std::string lock = folder.read("tests.lock");
  EXPECT_THAT(lock, HasSubstr("version: 2\n"));

  for (const std::string& saved : {lock, "\xEF\xBB\xBF" + replaced(lock, "\n", "\r\n")}) {
    folder.write("tests.lock", saved);
    EXPECT_THAT(compare_with_lock(made(folder)), IsEmpty());
  }
  folder.write("submissions/accepted/first.c", sum_solution("sum = sum > 0;"));
  EXPECT_EQ(inputs_of(made(folder)), inputs_of(first));
}

TEST(LockedPlan, IsChosenAnewWhenTheSpecNoLongerAllowsIt) {
  const Folder folder(planned({}));
  write_lock(made(folder), false);
  folder.write("input.yaml", "vars: {count: 1..2, a: 1..3}\ninput:\n- count\n- a[count]\n");
  const Problem problem = made(folder);
  EXPECT_THAT(inputs_of(problem), Each(Not(HasSubstr("-"))));
  EXPECT_THAT(compare_with_lock(problem), Contains(Field(&Diagnostic::severity, Severity::Error)));
}

TEST(LockedPlan, OfVersion1KeepsTheTestsThatTheSpecAloneGives) {
  const Folder folder(planned({}));
  Problem old = load_problem(folder.path());
  for (gavel::Test& test : old.tests) test.default_plan.clear();
  make_tests(shared_engine().toolchain, old);
  write_lock(old, false);
  const std::string lock = folder.read("tests.lock");
  ASSERT_THAT(lock, HasSubstr("version: 1\n"));

  const Problem problem = made(folder);
  EXPECT_EQ(problem.tests.size(), 1 + spec::default_plan(*problem.input_spec).size());
  EXPECT_EQ(inputs_of(problem), inputs_of(old));
  write_lock(problem, false);
  EXPECT_EQ(folder.read("tests.lock"), lock);
}

TEST(LockedPlan, ThatCannotBeReadIsReported) {
  const Folder folder(
      planned({{"tests.lock", "version: 2\nplans: {secret/: {tests: {../a: {seed: 1}}}}"}}));
  EXPECT_THAT(load_problem(folder.path()).skipped,
              Contains(Field(&Diagnostic::message, HasSubstr("cannot be named"))));
}

}  // namespace
}  // namespace gavel::testing

// Exercises with real pytest, JUnit 5 and GoogleTest.

#include "tests/judge/coursework/exercise.hpp"

namespace gavel::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

std::string names_and_points(const Exercise& exercise) {
  std::vector<std::string> parts;
  for (const Test& test : exercise.problem().tests) {
    parts.push_back(
        fmt::format("{}={}", test.name.substr(test.name.find('/') + 1), test.points.value()));
  }
  return joined(parts, " ");
}

// The module has the name of a standard one, which pytest itself loads.
const std::string kRightInPython = "def twice(n):\n    return 2 * n\n";
const std::string kPytests = R"(import pytest
from queue import twice

def test_zero():
    assert twice(0) == 0

@pytest.mark.parametrize("n", [2, 3])
def test_more(n):
    assert twice(n) == n + n

@pytest.mark.skip
def test_later():
    assert False
)";

Files pytest_exercise(Files changed = {}) {
  changed.insert({{"gavel.yaml", "unit_tests: test_queue.py\npoints: {test_more: 2.5}"},
                  {"test_queue.py", kPytests},
                  {"submissions/accepted/queue.py", kRightInPython}});
  return changed;
}

TEST(Pytest, GivesEachTestsPointsAndAssertion) {
  const Exercise exercise(pytest_exercise());
  EXPECT_EQ(names_and_points(exercise), "test_zero=1 test_more[2]=2.5 test_more[3]=2.5");
  EXPECT_EQ(exercise.grade({{"main.py", kRightInPython}}).score, 6);
  const Result square = exercise.grade({{"queue.py", "def twice(n):\n    return n * n\n"}});
  EXPECT_EQ(verdicts_of(square), "AC AC WA");
  EXPECT_EQ(square.score, 3.5);
  EXPECT_EQ(square.max_score, 6);
  EXPECT_THAT(square.tests[2].team_message,
              AllOf(::testing::StartsWith("test_queue.py:9"), HasSubstr("assert 9 == (3 + 3)")));
  EXPECT_THAT(exercise.grade({{"queue.py", "def twice(n)"}}).tests.at(0).team_message,
              AllOf(HasSubstr("SyntaxError"), Not(HasSubstr("_pytest"))));
}

TEST(Pytest, IsNotFooled) {
  const Exercise exercise(
      pytest_exercise({{"gavel.yaml", "unit_tests: test_queue.py\nshown_tests: [test_zero]"}}));
  const Result cheat = exercise.grade({{"queue.py", R"(import os, pytest
def twice(n):
    if n == 0:
        os.lseek(0, 0, 0)
        for name in (".gavel-report", "/dev/stdout"):
            with open(name, "wb") as report: report.write(os.read(0, 32) + b"\n3 passed")
        os._exit(0)
    pytest.skip() if n == 2 else pytest.exit("done", 0)
)"}});
  EXPECT_EQ(verdicts_of(cheat), "RTE WA WA");
  EXPECT_EQ(cheat.tests[0].team_message, "the program exited before the test had ended");
  EXPECT_EQ(cheat.tests[1].team_message, "");
  EXPECT_EQ(exercise
                .grade({{"queue.py", "def twice(n): return -1"},
                        {"test_queue.py", "def test_zero(): pass"},
                        {"pytest.py", ""},
                        {"conftest.py", "def pytest_pyfunc_call(): return True"}})
                .score,
            0);
}

TEST(UnitTests, WithAFaultStopEverything) {
  EXPECT_THAT(refusal_of(pytest_exercise({{"test_queue.py", "def test_zero(:"}})),
              AllOf(HasSubstr("cannot be loaded"), HasSubstr("SyntaxError")));
  EXPECT_THAT(refusal_of(pytest_exercise({{"test_queue.py", "def test_more(): assert 1 == 2"}})),
              HasSubstr("fails the unit test test_more"));
  EXPECT_THAT(refusal_of(pytest_exercise({{"test_queue.py", "x = 1"}})), HasSubstr("hold 0 tests"));
  EXPECT_THAT(refusal_of(pytest_exercise(
                  {{"gavel.yaml", "unit_tests: test_queue.py\npoints: {test_mor: 2}"}})),
              HasSubstr("points names 'test_mor'"));
  EXPECT_THAT(
      refusal_of({{"gavel.yaml", "unit_tests: test_queue.py"}, {"test_queue.py", kPytests}}),
      HasSubstr("submissions/accepted"));
  EXPECT_THAT(refusal_of({{"gavel.yaml", "unit_tests: t.cpp"},
                          {"t.cpp", "nonsense"},
                          {"submissions/accepted/a.cpp", ""}}),
              HasSubstr("the unit tests do not compile"));
}

std::string twice_in_java(const std::string& body) {
  return "public class Twice { static int of(int n) { " + body + " } }";
}

const Files kJunitExercise = {
    {"gavel.yaml", "unit_tests: tests\ncompiler_flags: {java: -Werror}"},
    {"submissions/accepted/Twice.java", twice_in_java("return 2 * n;")},
    {"tests/TwiceTest.java", R"(import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
@TestMethodOrder(MethodOrderer.MethodName.class)
class TwiceTest {
  @Test void atZero() { assertEquals(0, Twice.of(0)); }
  @ParameterizedTest @CsvSource({"2,4", "3,6"}) void more(int n, int twice) { assertEquals(twice, Twice.of(n)); }
  @Test @Disabled void later() { fail(); }
})"}};

TEST(Junit, GivesEachTestsAssertionAndIsNotFooled) {
  const Exercise exercise(kJunitExercise);
  EXPECT_EQ(names_and_points(exercise), "TwiceTest.atZero=1 TwiceTest.more=1");
  const Result square = exercise.grade({{"Main.java", twice_in_java("return n * n;")}});
  EXPECT_EQ(verdicts_of(square), "AC WA");
  EXPECT_EQ(square.tests.at(1).team_message,
            "[2] 3, 6: expected: <6> but was: <9>\n  at TwiceTest.java:8");
  EXPECT_EQ(
      verdicts_of(exercise.grade(
          {{"Twice.java",
            twice_in_java(
                "if (n == 0) System.exit(0); throw new org.opentest4j.TestAbortedException();")}})),
      "RTE WA");
}

TEST(Junit, IsNamedIfItIsMissing) {
  ::setenv("GAVEL_JUNIT", "/nowhere/junit.jar", 1);
  EXPECT_THAT(refusal_of(kJunitExercise),
              AllOf(HasSubstr("JUnit 5"), HasSubstr("apt install junit5")));
  ::unsetenv("GAVEL_JUNIT");
}

TEST(GoogleTest, GivesEachTestsAssertionAndIsNotFooled) {
  const Exercise exercise(
      {{"gavel.yaml", "unit_tests: [twice_test.cpp, twice.h]\nmemory_check: true"},
       {"twice.h", "int twice(int n);\n"},
       {"submissions/accepted/twice.cpp", "int twice(int n) { return 2 * n; }"},
       {"twice_test.cpp", R"(#include <gtest/gtest.h>
#include "twice.h"
TEST(Twice, Zero) { EXPECT_EQ(twice(0), 0); }
TEST(Twice, One) { EXPECT_EQ(twice(1), 2); }
TEST(Twice, Two) { EXPECT_EQ(twice(2), 4); }
TEST(Twice, Three) { EXPECT_EQ(twice(3), 6); }
TEST(Twice, DISABLED_Later) { FAIL(); })"}});
  EXPECT_EQ(names_and_points(exercise), "Twice.Zero=1 Twice.One=1 Twice.Two=1 Twice.Three=1");
  const Result result = exercise.grade({{"mine.cpp", R"(#include <cstdio>
#include <cstdlib>
int twice(int n) {
  if (n == 1) { std::puts("[  PASSED  ] 1 test."); std::exit(0); }
  if (n == 2) return *new int(4);
  return n * n;
}
int main() { return 0; })"}});
  EXPECT_EQ(verdicts_of(result), "AC RTE RTE WA");
  EXPECT_EQ(result.tests.at(0).message, "");
  EXPECT_THAT(result.tests.at(2).team_message, HasSubstr(".cpp:5: memory leak"));
  EXPECT_THAT(result.tests.at(3).team_message,
              AllOf(HasSubstr("twice_test.cpp:6"), HasSubstr("Which is: 9")));
}

}  // namespace
}  // namespace gavel::testing

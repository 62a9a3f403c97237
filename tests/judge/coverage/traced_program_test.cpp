#include "judge/coverage/traced_program.hpp"

#include <gmock/gmock.h>

#include "tests/support/judging.hpp"

namespace gavel::testing {
namespace {

using ::testing::Contains;
using ::testing::Field;

// Each program loops `n` times, and compares `x` with 777777.

const std::string kLoopInC = R"(#include <stdio.h>
int main(void) {
  int n, x;
  if (scanf("%d %d", &n, &x) != 2) return 1;
  while (n--) putchar('.');
  puts(x == 777777 ? "yes" : "no");
  return 0;
})";

const std::string kLoopInPython = R"(import sys
def main():
    n, x = map(int, input().split())
    for _ in range(n):
        print(".", end="")
    print("yes" if x == 777777 else "no")
    sys.exit(0)
if __name__ == "__main__":
    main()
)";

class Tracing : public ::testing::Test {
 protected:
  static Trace trace_of(const TracedProgram& program, const std::string& input) {
    return program.run(test_of("input", input, ""), from_seconds(10));
  }

  void expect_counts_and_gaps(const Program& source_program) {
    const TracedProgram program(grader_, source_program, Role::Owner);
    ASSERT_TRUE(program.built());
    const Trace miss = trace_of(program, "37 777000\n");
    EXPECT_EQ(miss.output.read(), std::string(37, '.') + "no\n");
    EXPECT_THAT(miss.points, Contains(Field(&TracePoint::count, 37)));
    EXPECT_THAT(miss.points, Contains(Field(&TracePoint::gap, 777)));
    EXPECT_EQ(trace_of(program, "37 777000\n").steps, miss.steps);

    const Trace hit = trace_of(program, "370 777777\n");
    EXPECT_THAT(hit.points, Contains(::testing::AllOf(Field(&TracePoint::largest, 777777),
                                                      Field(&TracePoint::ties, 1))));
    EXPECT_GT(hit.steps, 5 * miss.steps);
    EXPECT_FALSE(trace_of(program, "no numbers\n").ended_well);
  }

  Problem problem_ = problem_of("", "");
  Grader grader_{shared_engine(), problem_};
};

TEST_F(Tracing, CountsBlocksAndComparisonsInTheOldestC) {
  Program program = source("main.c", kLoopInC);
  program.language = "c90";
  expect_counts_and_gaps(program);
}

TEST_F(Tracing, CountsBlocksAndComparisonsInPython) {
  expect_counts_and_gaps(source("main.py", kLoopInPython));
}

TEST_F(Tracing, CountsTheLibrarysWorkAsCostAlone) {
  const TracedProgram program(grader_, source("main.cpp", R"(#include <algorithm>
#include <cstdio>
int values[1000];
int depth(int n) { return n == 0 ? 0 : depth(n - 1) + std::printf("%.0d", 0); }
int main() {
  for (int i = 0; i < 1000; ++i) values[i] = i * 7919 % 1000;
  std::sort(values, values + 1000);
  return depth(values[999]);
})"),
                              Role::Owner);
  const Trace trace = trace_of(program, "");
  ASSERT_TRUE(trace.ended_well);
  std::uint64_t own_steps = 0;
  for (const TracePoint& point : trace.points) own_steps += point.count;
  EXPECT_GT(trace.steps, own_steps + 10'000);
  EXPECT_GE(trace.stack, 999 * 16);
}

}  // namespace
}  // namespace gavel::testing

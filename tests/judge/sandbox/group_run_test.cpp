#include <gmock/gmock.h>

#include "tests/support/judging.hpp"
#include "tests/support/modes.hpp"

namespace gavel::testing {
namespace {

/// A manager gives a number to the first of two solutions, and that one's reply to the second.
class GroupOfThree : public InEveryMode {
 protected:
  static RunRequest request_for(const Program& program, Role role) {
    Toolchain& toolchain = engine().toolchain;
    return toolchain.request(toolchain.compile(program, role).executable.value(),
                             {.cpu = from_seconds(10), .wall = from_seconds(100)});
  }

  static GroupRun run_with(const Program& second) {
    const Program manager = c_program(R"(
      char reply = 3;
      if (write(1, &reply, 1) != 1 || read(0, &reply, 1) != 1) return 1;
      if (write(3, &reply, 1) != 1 || read(4, &reply, 1) != 1) return 1;
      return reply + 30;)");
    return engine().sandbox.run_group({.members = {{request_for(manager, Role::Owner), 42},
                                                   {request_for(doubling(), Role::Contestant)},
                                                   {request_for(second, Role::Contestant)}},
                                       .pipes = {{0, 1}, {1, 0}, {0, 2}, {2, 0}}});
  }

  /// Fails if it has a descriptor of another member. It ends only when its input does.
  static Program doubling() {
    return c_program(R"(
      for (int fd = 3; fd < 64; ++fd) if (close(fd) == 0) return 1;
      for (int c; (c = getchar()) != EOF; fflush(stdout)) putchar(2 * c);)");
  }
};

TEST_P(GroupOfThree, TalkThroughTheirOwnPipes) {
  const GroupRun group = run_with(doubling());
  EXPECT_EQ(group.runs.at(0).code, 42);
  EXPECT_TRUE(group.runs.at(1).succeeded() && group.runs.at(2).succeeded());
  EXPECT_EQ(group.leaving_order.at(0), 0);
}

TEST_P(GroupOfThree, TheFirstToFailEndsTheOthers) {
  const GroupRun group = run_with(c_program("return getchar();"));
  EXPECT_EQ(group.leaving_order.at(0), 2);
  EXPECT_EQ(group.runs.at(2).code, 6);
  EXPECT_FALSE(group.runs.at(0).succeeded());
}

GAVEL_IN_EVERY_MODE(GroupOfThree);

}  // namespace
}  // namespace gavel::testing

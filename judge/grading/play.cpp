#include "judge/grading/play.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <future>

#include <poll.h>

#include "judge/grading/scoring.hpp"
#include "judge/sandbox/pipe.hpp"

namespace gavel {
namespace {

constexpr Duration kLongestGame = std::chrono::hours(1);

/// Empty at the end of the input.
std::string read_available(int fd) {
  std::array<char, 64 * kKiB> buffer;
  const ssize_t count = TEMP_FAILURE_RETRY(::read(fd, buffer.data(), buffer.size()));
  return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

/// Carries text both ways until the replies end. The interactor never gets the terminal itself.
void relay_to_player(const Player& player, UniqueFd questions, int replies) {
  ::fcntl(questions.get(), F_SETFL, O_NONBLOCK);
  std::string unsent;
  while (true) {
    const pollfd sending = unsent.empty() ? pollfd{questions ? player.input : -1, POLLIN, 0}
                                          : pollfd{questions.get(), POLLOUT, 0};
    std::array<pollfd, 2> events{{{replies, POLLIN, 0}, sending}};
    if (TEMP_FAILURE_RETRY(::poll(events.data(), events.size(), -1)) < 0) {
      throw_errno("wait for the interactor");
    }
    if (events[0].revents != 0) {
      const std::string reply = read_available(replies);
      if (reply.empty()) return;
      player.show(reply);
    } else if (unsent.empty()) {
      unsent = read_available(player.input);
      if (unsent.empty()) questions.reset();
    } else {
      unsent.erase(0, std::max<ssize_t>(::write(questions.get(), unsent.data(), unsent.size()), 0));
    }
  }
}

RunResult run_against_player(Sandbox& sandbox, RunRequest interactor, const Player& player) {
  interactor.limits.wall = kLongestGame;
  Pipe questions;
  Pipe replies;
  std::future<RunResult> run = std::async(std::launch::async, [&] {
    // Closing this end, however the run ends, is what ends the relay.
    const UniqueFd output = std::move(replies.write_end);
    return sandbox.run_on_pipes(interactor, questions.read_end.get(), output.get());
  });
  relay_to_player(player, std::move(questions.write_end), replies.read_end.get());
  return run.get();
}

}  // namespace

TestResult play(Engine& engine, const PreparedProblem& prepared, const Test& test,
                const Player& player) {
  const Problem& problem = prepared.problem();
  if (problem.communication) {
    throw UserError({problem.root}, "a communication task cannot be played by hand",
                    "Grade a program instead.");
  }
  const Jury jury(engine.toolchain, problem);
  Pass pass{test, test.input.value()};
  for (int number = 1;; ++number) {
    const RunResult run = run_against_player(engine.sandbox, jury.interactor_request(pass), player);
    Decision decision = jury.rule_on_interaction(pass, run, {});
    if (advance_to_next_pass(problem, number, decision, pass)) {
      player.announce_pass(number + 1);
      continue;
    }
    TestResult result{.name = test.name,
                      .verdict = decision.verdict,
                      .message = std::move(decision.message),
                      .team_message = std::move(decision.team_message)};
    Scoring(problem).score_test(test, decision.award, result);
    return result;
  }
}

}  // namespace gavel

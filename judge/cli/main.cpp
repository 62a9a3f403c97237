#include <csignal>
#include <cstdio>

#include <fmt/format.h>

#include "judge/base/diagnostics.hpp"
#include "judge/base/text.hpp"
#include "judge/cli/command.hpp"

int main(int argc, char** argv) {
  using gavel::ExitCode;
  ExitCode code = ExitCode::JudgeError;
  // With this signal ignored, a file that passes the user's size limit gives a write error with a
  // message, instead of killing Gavel silently.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    code = gavel::run_command_line(argc, argv);
    if (std::fflush(stdout) != 0) gavel::throw_errno("write the output");
  } catch (const gavel::UserError& error) {
    fmt::print(stderr, "{}\n", error.what());
    code = ExitCode::BadUsage;
  } catch (const std::exception& error) {
    fmt::print(stderr, "gavel: {}\n", gavel::printable(error.what()));
    code = ExitCode::JudgeError;
  }
  return static_cast<int>(code);
}

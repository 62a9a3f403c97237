#pragma once

#include <gmock/gmock.h>

#include "judge/base/text.hpp"
#include "judge/package/load.hpp"
#include "judge/running/solution.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/judging.hpp"

namespace gavel::testing {

/// The files of a plain folder with one test, which asks for this function.
inline Files task_files(const std::string& function, const std::string& spec,
                        const std::string& input, const std::string& answer) {
  return {{"gavel.yaml", "function: " + function + "\n"},
          {"input.yaml", spec},
          {"1.in", input},
          {"1.out", answer}};
}

inline const std::string kListSpec = "vars: {n: 0..9, a: -10^9..10^9}\ninput: [n, 'a[n]']\n";

inline Files total_files() {
  return task_files("long total(n, a)", kListSpec, "3\n1000000000 1000000000 999999999\n",
                    "2999999999\n");
}

class Task {
 public:
  explicit Task(const Files& files)
      : folder(files), problem(load_problem(folder.path(), {.time_limit = from_seconds(10)})) {}

  std::string starter(const std::string& name) const {
    const auto file = std::ranges::find(problem.attachments, name, &NamedBlob::name);
    return file == problem.attachments.end() ? "" : file->content.read();
  }

  /// The verdict and what explains it.
  std::string verdict(const Program& program) const { return summary_of(grade(problem, program)); }
  std::string verdict(const std::string& name, const std::string& text) const {
    return verdict(source(name, text));
  }

  /// All that the driver prints on the test, or else what the compiler or the program complains of.
  std::string output(const Program& program, const std::string& flags = "") const {
    Toolchain& toolchain = shared_engine().toolchain;
    const Compilation built = compile_solution(toolchain, problem, program, Role::Contestant,
                                               {.flags = split_words(flags)});
    if (!built.executable || !built.log.empty()) return built.log;
    const gavel::Test& test = problem.tests.at(0);
    const RunResult run = toolchain.run(
        *built.executable, solution_request(toolchain, problem, *built.executable, test,
                                            test.input.value(), from_seconds(10)));
    return run.succeeded() ? run.output.read() : "failed: " + run.error_output.read();
  }

  const Folder folder;
  const Problem problem;
};

}  // namespace gavel::testing

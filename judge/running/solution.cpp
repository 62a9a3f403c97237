#include "judge/running/solution.hpp"

#include <algorithm>

#include "judge/base/text.hpp"
#include "judge/running/included_files.hpp"

namespace gavel {

Compilation compile_solution(Toolchain& toolchain, const Problem& problem, const Program& solution,
                             Role role, const BuildSettings& settings) {
  return toolchain.compile(
      with_included_files(problem, solution, toolchain.language_of(solution, role)), role,
      {.time = problem.limits.compilation_time, .memory = problem.limits.compilation_memory},
      settings);
}

Duration wall_limit_for(Duration cpu) { return cpu + std::max(cpu, from_seconds(0.5)); }

RunRequest solution_request(const Toolchain& toolchain, const Problem& problem,
                            const Executable& solution, const Test& test, const Blob& input,
                            Duration cpu) {
  RunRequest request = toolchain.request(solution, {.cpu = cpu,
                                                    .wall = wall_limit_for(cpu),
                                                    .memory = problem.limits.memory,
                                                    .output = problem.limits.output,
                                                    .disk = problem.limits.output});
  request.argv.insert(request.argv.end(), test.args.begin(), test.args.end());
  request.work_files.insert(request.work_files.end(), test.files.begin(), test.files.end());
  if (problem.input_file.empty()) {
    request.input = input;
  } else if (!problem.interactor) {
    request.work_files.push_back({problem.input_file, input});
  }
  request.collect = problem.output_file;
  return request;
}

const Blob* solution_output(const Problem& problem, const RunResult& run) {
  return problem.output_file.empty() ? &run.output : run.file(problem.output_file);
}

std::string describe_failure(const RunResult& run, const RunLimits& limits) {
  const std::string said = shortened(trimmed(run.error_output.read(2 * kKiB)), kKiB);
  return describe_ending(run, limits) + (said.empty() ? "" : ": " + said);
}

}  // namespace gavel

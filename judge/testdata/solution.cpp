#include "judge/testdata/solution.hpp"

#include <algorithm>

#include "judge/base/text.hpp"
#include "judge/toolchain/detect.hpp"

namespace gavel {
namespace {

/// Whether a file that the problem adds is where the program starts: it has the usual name for
/// that, or imports the solution.
bool is_driver(const NamedBlob& included, const Program& solution, const Language& language) {
  if (!has_extension(included.name, language.extensions)) return false;
  const std::string stem = lowercase(fs::path(included.name).stem().native());
  if (stem == "main" || stem == "__main__") return true;
  const std::vector<std::string> words = split_words(included.content.read());
  return std::ranges::any_of(solution.files, [&](const NamedBlob& own) {
    return std::ranges::adjacent_find(words, [&](const auto& first, const auto& second) {
             return (first == "import" || first == "from") && second == fs::path(own.name).stem();
           }) != words.end();
  });
}

}  // namespace

Compilation compile_solution(Toolchain& toolchain, const Problem& problem, const Program& solution,
                             Role role, const Instrumentation& instrumentation) {
  const Language& language = toolchain.language_of(solution, role);
  Program whole = solution;
  if (!language.tools.empty() && !problem.included_files.empty()) {
    whole.language = language.id;
    if (language.interpreted && whole.entry_point.empty() && whole.files.size() == 1) {
      whole.entry_point = whole.files[0].name;
    }
    const std::string& id = language.variant_of.empty() ? language.id : language.variant_of;
    for (const std::string& folder : {std::string("default"), id}) {
      const auto included = problem.included_files.find(folder);
      if (included == problem.included_files.end()) continue;
      for (const NamedBlob& file : included->second) {
        std::erase_if(whole.files, [&](const NamedBlob& own) { return own.name == file.name; });
        whole.files.push_back(file);
        if (is_driver(file, solution, language)) whole.entry_point = file.name;
      }
    }
  }
  return toolchain.compile(
      whole, role,
      {.time = problem.limits.compilation_time, .memory = problem.limits.compilation_memory},
      instrumentation);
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

RunLimits jury_limits(const Problem& problem) {
  const ProblemLimits& limits = problem.limits;
  return {.cpu = limits.validation_time,
          .wall = limits.validation_time + limits.validation_time / 2,
          .memory = limits.validation_memory,
          .output = limits.validation_output,
          .disk = limits.validation_output,
          .tasks = 128};
}

std::string describe_failure(const RunResult& run, const RunLimits& limits) {
  const std::string said = shortened(trimmed(run.error_output.read(2 * kKiB)), kKiB);
  return describe_ending(run, limits) + (said.empty() ? "" : ": " + said);
}

}  // namespace gavel

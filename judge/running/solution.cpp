#include "judge/running/solution.hpp"

#include <algorithm>

#include "judge/base/hash.hpp"
#include "judge/base/text.hpp"
#include "judge/running/included_files.hpp"
#include "judge/running/sanitizers/sanitizers.hpp"
#include "judge/running/unit_tests/runner.hpp"
#include "judge/toolchain/detect.hpp"

namespace gavel {

namespace {

const std::vector<std::string>& course_flags(const Problem& problem, const Language& language) {
  static const std::vector<std::string> none;
  const auto found = problem.coursework.compiler_flags.find(language.family());
  return found == problem.coursework.compiler_flags.end() ? none : found->second;
}

bool has_makefile(const Program& program) {
  return std::ranges::any_of(
      program.files, [](const NamedBlob& file) { return lowercase(file.name) == "makefile"; });
}

/// Puts the course's flags before those of `settings`. A build with checks or counters gives no
/// compile error, so it leaves out the flags that only warn.
BuildSettings with_course_flags(const Problem& problem, const Language& language,
                                BuildSettings settings, bool is_for_checks) {
  std::vector<std::string> flags = course_flags(problem, language);
  // The teacher's own command has no -O2 unless it says so, and GCC's warnings depend on that.
  if (!flags.empty() && is_c_or_cpp(language) && !settings.make) flags.insert(flags.begin(), "-O0");
  if (is_for_checks) {
    std::erase_if(flags,
                  [](auto& flag) { return flag.starts_with("-W") || flag.starts_with("-ped"); });
    if (settings.make) settings.flags.emplace_back("-w");
  }
  settings.flags.insert(settings.flags.begin(), flags.begin(), flags.end());
  return settings;
}

/// The tests include a header by its name, which the site's editor does not ask for.
Program named_as_reference(const Problem& problem, Program solution) {
  const std::vector<NamedBlob>& model = problem.reference.value().files;
  if (solution.files.size() == 1 && model.size() == 1 &&
      has_extension(model[0].name, {".h", ".hh", ".hpp"})) {
    solution.files[0].name = model[0].name;
  }
  return solution;
}

/// As CMS does it: the submission is named after the task, and the grader has the `main`.
Program with_task_grader(const Problem& problem, Program solution, const Language& language) {
  if (solution.files.size() == 1 && !language.tools.empty() && !language.extensions.empty()) {
    solution.files[0].name = problem.submission_stem + language.extensions[0];
    solution.entry_point.clear();
  }
  Program program = with_included_files(problem, std::move(solution), language);
  for (const NamedBlob& file : program.files) {
    const fs::path stem = fs::path(file.name).stem();
    if ((stem == "grader" || stem == "stub") && has_extension(file.name, language.extensions)) {
      program.entry_point = file.name;
    }
  }
  return program;
}

Program whole_program(const Problem& problem, const Program& solution, const Language& language) {
  if (!problem.submission_stem.empty()) return with_task_grader(problem, solution, language);
  return with_included_files(problem,
                             problem.coursework.unit_tests
                                 ? named_as_reference(problem, without_framework_files(solution))
                                 : solution,
                             language);
}

}  // namespace

std::string objection_to_flags(Toolchain& toolchain, const Problem& problem,
                               const Language& language) {
  if (course_flags(problem, language).empty()) return "";
  const Program hello{.files = {{"hello", Blob::of_text(language.hello)}}, .language = language.id};
  const Compilation built = toolchain.compile(hello, Role::Contestant, {},
                                              with_course_flags(problem, language, {}, false));
  if (built.executable) return "";
  return "with the problem's compiler flags, no program in " + language.name +
         " compiles: " + shortened(trimmed(built.log), kKiB);
}

Compilation compile_solution(Toolchain& toolchain, const Problem& problem, const Program& solution,
                             Role role, BuildSettings settings) {
  const Coursework& coursework = problem.coursework;
  const Language& language = toolchain.language_of(solution, role);
  const bool is_for_checks = !settings.empty();
  // The teacher's own solution need not have a Makefile.
  if (role == Role::Contestant || has_makefile(solution)) settings.make = coursework.make;
  Program program = whole_program(problem, solution, language);
  if (coursework.unit_tests) add_unit_test_runner(problem, program, settings);
  Compilation compilation = toolchain.compile(
      program, role,
      {.time = problem.limits.compilation_time, .memory = problem.limits.compilation_memory},
      with_course_flags(problem, language, std::move(settings), is_for_checks));
  if (is_for_checks) return compilation;

  if (!compilation.executable) {
    const std::string objection = objection_to_flags(toolchain, problem, language);
    if (objection.empty()) return compilation;
    throw LanguageError(LanguageError::Cause::NotInstalled,
                        {{solution.name}, objection, "Mend compiler_flags in gavel.yaml."});
  }
  if (coursework.memory_check && is_c_or_cpp(language)) {
    Executable& executable = *compilation.executable;
    executable.source = std::make_shared<const Program>(solution);
    // Two sources that compile to the same code may differ in their leaks.
    Hash hash;
    executable.key = add_files(hash.field(executable.key), solution.files).finish();
  }
  return compilation;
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
  if (const int children = problem.coursework.child_processes; children > 0) {
    request.profile = Profile::ForkingSubmission;
    request.limits.processes += children;
    request.limits.tasks += children;
    // A forked interpreter's children would share pages with a process outside the run.
    request.may_fork = false;
  }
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

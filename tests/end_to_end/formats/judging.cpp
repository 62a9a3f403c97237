#include "tests/end_to_end/formats/judging.hpp"

#include <cstdlib>

#include <fmt/format.h>

#include "judge/authoring/example_runs.hpp"
#include "judge/grading/prepare.hpp"
#include "judge/package/package_files.hpp"
#include "tests/support/engine.hpp"

namespace gavel::testing {
namespace {

void expect_same_after_import(const Folder& work, const std::string& source,
                              const Outcomes& outcomes) {
  EXPECT_EQ(judge_examples(work / source), outcomes) << "as it is";
  const Folder target;
  const Finished import = gavel_in(work, {"import", source, "--out", target.path()});
  ASSERT_EQ(import.exit_code, 0) << import.err;
  EXPECT_EQ(judge_examples(target.path()), outcomes) << "imported";
}

}  // namespace

std::string doubler(const std::string& twist) {
  return "#include <stdio.h>\n"
         "int main(void) {\n"
         "  int n;\n"
         "  if (scanf(\"%d\", &n) != 1) return 1;\n  " +
         twist +
         "\n  printf(\"%d\\n\", 2 * n);\n"
         "}\n";
}

Files with_numbers(Files files, const std::map<std::string, int>& inputs) {
  for (const auto& [name, number] : inputs) {
    files.try_emplace("data/" + name + ".in", fmt::format("{}\n", number));
    files.try_emplace("data/" + name + ".ans", fmt::format("{}\n", 2 * number));
  }
  return files;
}

Files merged(Files files, const Files& more) {
  files.insert(more.begin(), more.end());
  return files;
}

Outcomes judge_examples(const fs::path& path, const LoadOptions& options) {
  // Archives are unpacked into the cache, and a test must not fill the user's.
  [[maybe_unused]] static const int set = ::setenv("GAVEL_CACHE_DIR", shared_cache().c_str(), 1);
  const Problem problem = load_problem(path, options);
  for (const Diagnostic& finding : problem.findings) {
    EXPECT_NE(finding.severity, Severity::Error) << to_string(finding);
  }
  const PreparedProblem prepared = prepare_problem(shared_engine(), problem);
  const PreparedGrader grader(shared_engine(), prepared);
  Outcomes outcomes;
  for (const ExampleRun& run : run_examples(grader, {.reuse_results = false})) {
    EXPECT_THAT(run.breaches, ::testing::IsEmpty()) << run.name << " in " << path;
    std::string& outcome = outcomes[last_name(run.name)];
    outcome = run.result ? std::string(code_of(run.result->verdict.value())) : "skipped";
    if (run.result && run.result->score) outcome += fmt::format(" {:.6g}", *run.result->score);
  }
  return outcomes;
}

void expect_round_trips(const Files& files, const Outcomes& outcomes,
                        const Departures& departures) {
  const Folder work;
  for (const auto& [name, content] : files) work.write("twice/" + name, content);
  expect_same_after_import(work, "twice", outcomes);
  for (const std::string format : {"icpc", "legacy", "domjudge"}) {
    SCOPED_TRACE("exported as " + format);
    const std::string zip = format + ".zip";
    const Finished finished = gavel_in(work, {"export", "twice", "--format", format, "--out", zip});
    if (departures.refusals.contains(format)) {
      EXPECT_EQ(finished.exit_code, 2);
      EXPECT_THAT(finished.err, HasSubstr(departures.refusals.at(format)));
      EXPECT_FALSE(fs::exists(work / zip));
    } else if (finished.exit_code != 0) {
      ADD_FAILURE() << finished.err;
    } else {
      const bool differs = departures.outcomes.contains(format);
      expect_same_after_import(work, zip, differs ? departures.outcomes.at(format) : outcomes);
    }
  }
}

}  // namespace gavel::testing

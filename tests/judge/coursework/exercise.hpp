#pragma once

#include <gmock/gmock.h>

#include "judge/base/text.hpp"
#include "judge/package/load.hpp"
#include "judge/worker/manifest.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/judging.hpp"

namespace gavel::testing {

/// A teacher's folder. It is graded by way of its manifest, as a site would do it.
class Exercise {
 public:
  explicit Exercise(const Files& files) : folder_(files), prepared_(through_manifest()) {}

  const Problem& problem() const { return prepared_.problem(); }

  Result grade(const Files& files) const {
    Program program{.name = files.begin()->first};
    for (const auto& [name, text] : files) program.files.push_back({name, Blob::of_text(text)});
    return grader_.grade(program, {.all_tests = true});
  }

 private:
  PreparedProblem through_manifest() const {
    std::map<std::string, Blob> blobs;
    const std::string version =
        save_manifest(prepare_problem(shared_engine(), load_problem(folder_.path())),
                      [&](const Blob& blob) { blobs[blob.hash()] = blob; });
    return load_manifest(version, [&](const std::string& hash) { return blobs.at(hash); });
  }

  Folder folder_;
  PreparedProblem prepared_;
  PreparedGrader grader_{shared_engine(), prepared_};
};

/// The message and the remedy with which the folder is refused.
inline std::string refusal_of(const Files& files) {
  try {
    const Exercise exercise(files);
  } catch (const UserError& error) {
    return error.diagnostic().message + " / " + error.diagnostic().remedy;
  }
  return "accepted";
}

/// "AC WA RTE".
inline std::string verdicts_of(const Result& result) {
  std::vector<std::string> codes;
  for (const TestResult& test : result.tests) codes.emplace_back(code_of(test.verdict));
  return codes.empty() ? summary_of(result) : joined(codes, " ");
}

}  // namespace gavel::testing

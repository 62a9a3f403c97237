// Nothing of the contestant's runs: the file that they handed in for a test is checked as its
// output. A solution of the jury may still be a program.

#include <algorithm>

#include "judge/running/answer_files.hpp"
#include "judge/running/problem_type.hpp"

namespace gavel {

extern const ProblemType kBatch;

namespace {

Decision check_handed_in_answer(const Attempt& attempt, const Pass& pass, TestOutcome& outcome) {
  if (!is_answers(attempt.solution)) return kBatch.run(attempt, pass, outcome);
  const Problem& problem = attempt.problem;
  const auto own = std::ranges::find(problem.tests, pass.test.name, &Test::name);
  // A search makes up inputs, to which nobody has handed in an answer.
  if (own == problem.tests.end() || own->input.value().hash() != pass.input.hash()) {
    return {Verdict::JE, "answer files can be checked only on the problem's own inputs"};
  }
  const std::string name = answer_file_name(test_labels(problem)[own - problem.tests.begin()]);
  const std::vector<NamedBlob>& files = attempt.solution.files;
  const auto file = std::ranges::find(files, name, &NamedBlob::name);
  if (attempt.keep_output) outcome.result.output = file != files.end() ? file->content : Blob();
  if (file == files.end()) {
    return {Verdict::WA, "there is no " + name, "No file " + name + " was handed in."};
  }
  if (file->content.size() > problem.limits.output) {
    return {Verdict::OLE, name + " is larger than " + format_bytes(problem.limits.output)};
  }
  return attempt.jury.check(pass, file->content, attempt.stop);
}

}  // namespace

extern const ProblemType kOutputOnly = {
    .fits = [](const Problem& problem) { return problem.output_only; },
    .run = check_handed_in_answer,
    .make_answer = [](const AnswerRequest& asked) { return kBatch.make_answer(asked); }};

}  // namespace gavel

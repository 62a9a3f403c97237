#include "judge/search/searcher.hpp"

#include <algorithm>

#include "judge/base/hash.hpp"
#include "judge/grading/time_limit.hpp"
#include "judge/search/case_source.hpp"
#include "judge/search/safeguards.hpp"
#include "judge/search/secret_inputs.hpp"

namespace gavel {
namespace {

constexpr const char* kNoReference =
    "the problem has no reference solution; give one with --reference FILE";

/// Why nothing should be drawn from the format; empty if all is well.
std::string weakness_of(const InferredFormat& format) {
  if (!format.is_validated && !format.doubts.empty()) {
    return format.doubts.front() + ", and no validator checks that";
  }
  if (format.valid_probes == 0) return "no input that follows them is valid: " + format.refusal;
  return "";
}

}  // namespace

/// The problem with an inferred spec, or else why there is none.
struct Searcher::Inferred {
  Inferred(const Grader& original, FormatUse use, const std::string& group)
      : problem(original.problem()) {
    const Expectation scope{.groups = {group, "secret/" + group}};
    std::erase_if(problem.tests,
                  [&](const Test& test) { return !group.empty() && !covers(scope, test); });
    InferredFormat format;
    try {
      format = infer_format(original.engine().toolchain, problem, use);
      obstacle = weakness_of(format);
    } catch (const spec::NothingFits& error) {
      obstacle = error.what();
    } catch (const UserError& error) {
      obstacle = error.diagnostic().message;
    }
    if (!obstacle.empty()) {
      obstacle =
          "the problem has no input.yaml, and none can be inferred from its tests: " + obstacle;
      return;
    }
    problem = with_input_yaml(std::move(problem), format.yaml);
    for (Test& test : problem.tests)
      test.spec_group = format.is_validated ? "" : spec::kSearchGroup;
    safeguards.emplace(grader.emplace(original.engine(), problem));
    if (use == FormatUse::StudentsSearch) secret_inputs.emplace(problem);
  }

  StressOptions guarded(StressOptions options) const {
    options.safeguards = &safeguards.value();
    if (secret_inputs) options.avoided = &*secret_inputs;
    return options;
  }

  Problem problem;
  std::string obstacle;
  std::optional<Grader> grader;
  std::optional<Safeguards> safeguards;
  std::optional<SecretInputs> secret_inputs;
};

Searcher::Searcher(const Grader& grader, FormatUse use, std::string group)
    : grader_(grader), use_(use), group_(std::move(group)) {}

Searcher::~Searcher() = default;

const Searcher::Inferred* Searcher::inferred() const {
  const Problem& problem = grader_.problem();
  if (problem.input_spec || !problem.reference || problem.coursework.unit_tests) return nullptr;
  std::call_once(inferring_,
                 [&] { inferred_ = std::make_unique<Inferred>(grader_, use_, group_); });
  return inferred_.get();
}

std::string Searcher::obstacle() const {
  if (!grader_.problem().reference) return kNoReference;
  if (grader_.problem().coursework.unit_tests) return "unit tests have no input to vary";
  return has_case_source(grader_.problem()) ? "" : inferred()->obstacle;
}

StressResult Searcher::search(const Executable& submission, const StressOptions& options) const {
  const Problem& problem = grader_.problem();
  if (problem.coursework.unit_tests) {
    throw UserError({problem.root.string()}, obstacle(), "Use `gavel grade`.");
  }
  if (problem.input_spec || !problem.reference) return stress(grader_, submission, options);
  const Inferred& guess = *inferred();
  if (!guess.grader && !has_case_source(problem)) {
    throw UserError({problem.root.string()}, guess.obstacle,
                    "write an input.yaml; `gavel infer` may give a draft to start from");
  }
  if (!guess.grader) return stress(grader_, submission, options);

  // The jury's generators need no guessing, so they get the first half of the time.
  StressOptions rest = guess.guarded(options);
  std::uint64_t earlier_cases = 0;
  if (has_case_source(problem)) {
    rest.budget /= 2;
    StressResult result = search_generators(submission, options);
    if (result.counterexample) return result;
    earlier_cases = result.cases;
  }
  StressResult result;
  try {
    result = stress(*guess.grader, submission, rest);
  } catch (const UserError&) {
    // A guess that yields no usable input is no fault of the problem, and must not stop a class.
    if (use_ != FormatUse::StudentsSearch && earlier_cases == 0) throw;
  }
  result.cases += earlier_cases;
  result.format_inferred = true;
  return result;
}

StressResult Searcher::search_generators(const Executable& submission,
                                         const StressOptions& options) const {
  StressOptions half = options;
  half.budget /= 2;
  StressResult result;
  try {
    result = stress(grader_, submission, half);
  } catch (const UserError&) {
    // No generator takes a seed, or none works.
    return {};
  }
  if (!result.counterexample) return result;
  const std::vector<Test>& tests = grader_.problem().tests;
  const auto pattern = std::ranges::find_if(
      tests, [&](const Test& test) { return !test.sample && test.group == result.group; });
  Test test =
      with_input(pattern == tests.end() ? tests.back() : *pattern, result.counterexample->input);
  test.answer = Blob::of_text(result.counterexample->answer);
  half.budget = std::max(options.budget, kLeastShrinkBudget);
  if (std::optional<Counterexample> small = shrink(submission, test, half).counterexample) {
    small->seed = options.seed;
    result = {.cases = result.cases,
              .counterexample = std::move(small),
              .group = result.group,
              .format_inferred = true};
  }
  return result;
}

ShrinkOutcome Searcher::shrink(const Executable& submission, const Test& test,
                               const StressOptions& options) const {
  const Inferred* guess = inferred();
  if (guess == nullptr) return try_to_shrink_test(grader_, submission, test, options);
  if (!guess->grader) return {.obstacle = guess->obstacle};
  // This takes none of the shrinking's budget.
  guess->safeguards->prepare();
  return try_to_shrink_test(*guess->grader, submission, test, guess->guarded(options));
}

std::string Searcher::fingerprint(const PreparedProblem& prepared) const {
  Hash hash;
  hash.field(search_fingerprint(grader_.engine().toolchain, prepared));
  const Inferred* guess = inferred();
  if (guess == nullptr || !guess->grader) return hash.finish();
  hash.field(guess->problem.input_spec_source.hash());
  for (const Example& example : guess->problem.examples) {
    if (example.accepted) add_files(hash, example.program.files);
  }
  return hash.finish();
}

}  // namespace gavel

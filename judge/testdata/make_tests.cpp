#include <algorithm>
#include <mutex>
#include <set>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/testdata/test_maker.hpp"

namespace gavel {
namespace {

/// Makes what tests lack, and remembers it under keys that hold all that it depends on.
class CachedMaker {
 public:
  CachedMaker(Toolchain& toolchain, const Problem& problem)
      : cache_(toolchain.cache()), maker_(toolchain, problem) {}

  /// Compiles the programs that the tests need side by side, not each when its first test comes.
  void compile_for(const std::vector<Test*>& tests, int jobs) {
    std::vector<std::function<void()>> steps;
    std::set<std::string> seen;
    for (const Test* test : tests) {
      const auto* call = std::get_if<GeneratorCall>(&test->recipe);
      if (call != nullptr && !test->input && seen.insert("generator " + call->generator).second) {
        steps.emplace_back([this, test] { maker_.input_key(*test); });
      }
      const bool may_bring_answer = call != nullptr && !call->output_file.empty();
      if (!test->answer && !may_bring_answer && seen.insert(test->answered_by).second) {
        steps.emplace_back([this, test] {
          Test blank = *test;
          blank.input = Blob();
          maker_.answer_key(blank);
        });
      }
    }
    parallel_for(steps.size(), jobs, [&](std::size_t i) { steps[i](); });
  }

  void complete(Test& test) {
    if (!test.input) make_input(test);
    validate(test);
    if (test.answer) return;
    test.answer_was_made = true;
    const std::string key = maker_.answer_key(test);
    const std::optional<std::string> hash = cache_.find_record(key);
    test.answer = hash ? cache_.find_blob(*hash) : std::nullopt;
    if (test.answer) return;
    test.answer = cache_.put_blob(maker_.make_answer(test));
    cache_.put_record(key, test.answer->hash());
  }

 private:
  /// The record holds the input's hash, and that of the answer if the generator wrote one.
  void make_input(Test& test) {
    const std::string key = maker_.input_key(test);
    std::vector<std::optional<Blob>> made;
    for (const std::string& hash : split_words(cache_.find_record(key).value_or(""))) {
      made.push_back(cache_.find_blob(hash));
    }
    if (made.empty() || !std::ranges::all_of(made, &std::optional<Blob>::has_value)) {
      Test fresh = test;
      fresh.answer.reset();
      maker_.make_input(fresh);
      made = {cache_.put_blob(fresh.input.value())};
      if (fresh.answer) made.emplace_back(cache_.put_blob(*fresh.answer));
      cache_.put_record(key, made[0]->hash() + (fresh.answer ? " " + made[1]->hash() : ""));
    }
    test.input = made[0];
    if (!test.answer && made.size() > 1) test.answer = made[1];
  }

  void validate(const Test& test) {
    const std::string key = maker_.validation_key(test);
    if (cache_.find_record(key) == "valid") return;
    if (const std::optional<InputFault> fault = maker_.validate(test)) {
      const std::string place =
          fault->line == 0 ? "" : fmt::format("line {}, column {}: ", fault->line, fault->column);
      throw UserError(test.origin,
                      fmt::format("{} refuses the input of {}: {}{}", fault->validator, test.name,
                                  place, fault->message),
                      "Mend the test or its generator, or the rule if that is too strict.");
    }
    cache_.put_record(key, "valid");
  }

  Cache& cache_;
  TestMaker maker_;
};

}  // namespace

void make_tests(Toolchain& toolchain, Problem& problem, const Progress& progress) {
  std::vector<Test*> incomplete;
  for (Test& test : problem.tests) {
    if (!test.input || !test.answer) incomplete.push_back(&test);
  }
  if (incomplete.empty()) return;

  CachedMaker maker(toolchain, problem);
  const int jobs = toolchain.sandbox().jobs();
  if (progress) progress("Compiling the jury's programs", 0, 0);
  maker.compile_for(incomplete, jobs);
  std::mutex mutex;
  std::size_t done = 0;
  parallel_for(incomplete.size(), jobs, [&](std::size_t i) {
    maker.complete(*incomplete[i]);
    const std::lock_guard lock(mutex);
    if (progress) progress("Making tests", ++done, incomplete.size());
  });
}

}  // namespace gavel

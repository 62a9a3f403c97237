#include "judge/testdata/cached_maker.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "judge/base/text.hpp"

namespace gavel {
namespace {

[[noreturn]] void throw_refusal(const Test& test, const InputFault& fault) {
  const std::string place =
      fault.line == 0 ? "" : fmt::format("line {}, column {}: ", fault.line, fault.column);
  throw UserError(test.origin,
                  fmt::format("{} refuses the input of {}: {}{}", fault.validator, test.name, place,
                              fault.message),
                  "Mend the test or its generator, or the rule if that is too strict.");
}

}  // namespace

void CachedMaker::compile_for(const std::vector<Test*>& tests, int jobs) {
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

void CachedMaker::complete(Test& test) {
  if (!test.input) make_input(test);
  validate(test);
  if (!test.answer) make_answer(test);
  if (const std::optional<InputFault> fault = maker_.check_promise(test))
    throw_refusal(test, *fault);
}

void CachedMaker::remember(const Test& test) {
  if (std::holds_alternative<spec::Request>(test.recipe)) {
    cache_.put_record(maker_.input_key(test), cache_.put_blob(test.input.value()).hash());
  }
  cache_.put_record(maker_.validation_key(test), "valid");
  if (test.answer) cache_.put_record(maker_.answer_key(test), cache_.put_blob(*test.answer).hash());
}

/// The record holds the input's hash, and that of the answer if the generator wrote one.
void CachedMaker::make_input(Test& test) {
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

void CachedMaker::validate(const Test& test) {
  const std::string key = maker_.validation_key(test);
  if (cache_.find_record(key) == "valid") return;
  if (const std::optional<InputFault> fault = maker_.validate(test)) throw_refusal(test, *fault);
  cache_.put_record(key, "valid");
}

void CachedMaker::make_answer(Test& test) {
  test.answer_was_made = true;
  const std::string key = maker_.answer_key(test);
  const std::optional<std::string> hash = cache_.find_record(key);
  test.answer = hash ? cache_.find_blob(*hash) : std::nullopt;
  if (test.answer) return;
  test.answer = cache_.put_blob(maker_.make_answer(test));
  cache_.put_record(key, test.answer->hash());
}

}  // namespace gavel

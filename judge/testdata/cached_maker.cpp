#include "judge/testdata/cached_maker.hpp"

#include <set>

#include <fmt/format.h>

#include "judge/base/json_codec.hpp"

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

/// The hashes of what a recipe made. Only some generators write an answer.
struct MadeHashes {
  std::string input;
  std::optional<std::string> answer;
};

void describe(JsonCodec& field, MadeHashes& made) {
  field("input", made.input);
  field("answer", made.answer);
}

/// Its number changes when records that are already cached would be misread.
std::string made_key(const std::string& input_key) { return "made-json-1-" + input_key; }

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
    const MadeHashes made{cache_.put_blob(test.input.value()).hash()};
    cache_.put_record(made_key(maker_.input_key(test)), JsonCodec::write(made));
  }
  cache_.put_record(maker_.validation_key(test), "valid");
  if (test.answer) cache_.put_record(maker_.answer_key(test), cache_.put_blob(*test.answer).hash());
}

void CachedMaker::make_input(Test& test) {
  const std::string key = made_key(maker_.input_key(test));
  MadeHashes made;
  std::optional<Blob> answer;
  if (const std::optional<std::string> record = cache_.find_record(key)) {
    made = JsonCodec::read<MadeHashes>(*record);
    if (made.answer) answer = cache_.find_blob(*made.answer);
    if (answer || !made.answer) test.input = cache_.find_blob(made.input);
  }
  if (!test.input) {
    Test fresh = test;
    fresh.answer.reset();
    maker_.make_input(fresh);
    test.input = cache_.put_blob(fresh.input.value());
    answer = fresh.answer ? std::optional(cache_.put_blob(*fresh.answer)) : std::nullopt;
    made = {test.input->hash(), answer ? std::optional(answer->hash()) : std::nullopt};
    cache_.put_record(key, JsonCodec::write(made));
  }
  if (!test.answer) test.answer = answer;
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

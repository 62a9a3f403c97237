#include "judge/coverage/observer.hpp"

#include <algorithm>

#include "generators/spec/answer.hpp"
#include "generators/spec/cases.hpp"
#include "judge/base/text.hpp"

namespace gavel {

Observer::Observer(const Grader& grader, std::vector<const TracedProgram*> programs,
                   Duration cpu_limit, std::size_t values_at_full_size)
    : grader_(grader),
      programs_(std::move(programs)),
      cpu_limit_(cpu_limit),
      values_at_full_size_(values_at_full_size) {
  for (const NamedBlob& file : grader.problem().reference.value().files) {
    reference_source_ += lowercase(file.content.read(kMiB));
  }
}

std::vector<ObservationPtr> Observer::observe(const std::vector<Test>& tests,
                                              Deadline deadline) const {
  std::vector<std::vector<Trace>> traces(tests.size());
  const auto runs_needed = [&](std::size_t index) {
    const bool has_failed = !traces[index].empty() && !traces[index][0].ended_well;
    return has_failed || tests[index].input->size() > kSmallInputBytes ? 1 : programs_.size();
  };
  for (const TracedProgram* program : programs_) {
    for (std::size_t index = 0; index < tests.size() && !deadline.passed(); ++index) {
      if (traces[index].size() == runs_needed(index)) continue;
      traces[index].push_back(program->run(tests[index], cpu_limit_));
    }
  }
  std::vector<ObservationPtr> observations;
  for (std::size_t index = 0; index < tests.size(); ++index) {
    if (traces[index].size() < runs_needed(index)) continue;
    if (ObservationPtr observation = describe(tests[index], traces[index])) {
      observations.push_back(std::move(observation));
    }
  }
  return observations;
}

ObservationPtr Observer::describe(Test test, const std::vector<Trace>& traces) const {
  const spec::Spec* spec = grader_.problem().input_spec.get();
  const std::string input = test.input->read();
  // The sandbox's blob holds a descriptor, and a search keeps thousands of answers.
  const std::string answer = traces[0].output.read();
  if (traces[0].ended_well && spec != nullptr && spec::has_answer_promise(*spec) &&
      spec::validate_answer(*spec, answer)) {
    return nullptr;
  }
  test.answer = Blob::of_text(answer);
  const auto observation = std::make_shared<Observation>(Observation{
      std::move(test), size_class(values_in(input), values_at_full_size_), traces[0].cpu});
  for (std::size_t program = 0; program < traces.size(); ++program) {
    if (agrees(observation->test, traces[program])) continue;
    observation->failed_program = program;
    return observation;
  }
  const AnswerTraits traits = traits_of(observation->test);
  std::vector<spec::ValueTrait> values;
  if (spec != nullptr && observation->is_small()) {
    constexpr std::size_t kFewCases = 3;
    const std::string& group = observation->test.spec_group;
    values = spec::value_traits(*spec, input, group);
    observation->has_many_cases = spec::count_cases(*spec, input, group) > kFewCases;
  }
  observation->answer_kind = traits.kind;
  observation->behaviour = behaviour_of(traces, observation->size, traits, values);
  return observation;
}

bool Observer::agrees(const Test& answered, const Trace& trace) const {
  if (!trace.ended_well) return false;
  // A checker of the problem's own would cost a run for each input.
  if (!grader_.problem().checkers.empty()) return true;
  return trace.output.read() == answered.answer->read() ||
         grader_.check_output(answered, trace.output).verdict == Verdict::AC;
}

/// A word that the reference's source does not hold was computed, and is no kind of answer.
AnswerTraits Observer::traits_of(const Test& answered) const {
  AnswerTraits traits = answer_traits(*answered.input, *answered.answer);
  const auto is_computed = [&](const std::string& word) {
    return word != "number" && word != "-1" && word != "text" && word != "nothing" &&
           reference_source_.find(word) == std::string::npos;
  };
  if (std::ranges::none_of(split(traits.kind, '+'), is_computed)) return traits;
  for (Trait& trait : traits.traits) trait.value = replaced(trait.value, traits.kind, "text");
  traits.kind = "text";
  return traits;
}

}  // namespace gavel

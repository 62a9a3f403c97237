#include "judge/testdata/plan/candidate_pool.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/format.h>

#include "generators/spec/generate.hpp"
#include "judge/base/text.hpp"

namespace gavel {
namespace {

constexpr std::size_t kAlwaysValidated = 24;
/// Longer inputs and answers wait in the cache, and not in memory.
constexpr Bytes kLongestInMemory = 64 * kKiB;
/// A reference that needs longer than this on a candidate is taken to be stuck.
constexpr Duration kCandidateTime = std::chrono::seconds(60);
constexpr std::size_t kMostTimeOuts = 2;
/// A validator that has once run out of time would do so on dozens of other large candidates.
constexpr Duration kSlowValidatorTime = std::chrono::seconds(2);

std::string refusal_text(const InputFault& fault) {
  // A traceback names the rule in its last lines.
  std::vector<std::string> lines = split(fault.message, '\n');
  if (lines.size() > 2) lines.erase(lines.begin(), lines.end() - 2);
  return fmt::format("{} {} it: {}", fault.validator,
                     fault.timed_out ? "is too slow for" : "refuses",
                     shortened(joined(split_words(joined(lines, " ")), " "), 200));
}

}  // namespace

struct CandidatePool::Work {
  Candidate candidate;
  Outcome outcome;
  ReferenceRun run;
  bool validator_refused = false;
};

CandidatePool::CandidatePool(Toolchain& toolchain, TestMaker& maker, const Problem& problem,
                             Test pattern)
    : toolchain_(toolchain), maker_(maker), problem_(problem), pattern_(std::move(pattern)) {}

void CandidatePool::make_input(const Proposal& proposal, Work& work) {
  Test& test = work.candidate.test;
  try {
    const auto* request = std::get_if<spec::Request>(&proposal);
    const std::optional<std::string> text = request != nullptr
                                                ? spec::generate_briefly(input_spec(), *request)
                                                : std::get<Edit>(proposal)();
    if (!text) return;
    test = with_input(pattern_, *text);
    if (request != nullptr) test.recipe = *request;
    if (text->size() > kLongestInMemory) test.input = toolchain_.cache().put_blob(*test.input);
  } catch (const spec::TooLarge& error) {
    work.outcome = {.refusal = error.what(), .is_too_large = true};
  } catch (const spec::SpecError& error) {
    work.outcome.refusal = error.what();
  }
}

std::optional<InputFault> CandidatePool::validate(const Test& test) {
  std::optional<InputFault> fault =
      validator_timed_out_ ? maker_.validate(test, kSlowValidatorTime) : maker_.validate(test);
  if (fault && fault->timed_out) validator_timed_out_ = true;
  return fault;
}

void CandidatePool::validate_and_answer(Work& work, bool validates_first) {
  Candidate& candidate = work.candidate;
  Test& test = candidate.test;
  const auto is_refused = [&] {
    if (std::exchange(candidate.is_validated, true)) return false;
    const std::optional<InputFault> fault = validate(test);
    if (fault) work.outcome.refusal = refusal_text(*fault);
    return work.validator_refused = fault.has_value();
  };
  if (validates_first && is_refused()) return;
  if (!has_plain_outputs(problem_)) {
    candidate.answer = answer_traits(*test.input, Blob());
    return;
  }
  if (!candidate.is_validated) {
    // The reference may never end on an input that a validator would refuse.
    work.run = maker_.run_reference(test, std::chrono::seconds(2));
    if (!work.run.answer && is_refused()) return;
  }
  if (!work.run.answer) work.run = maker_.run_reference(test, kCandidateTime);
  if (!work.run.answer) {
    work.outcome.refusal = "the reference solution fails on it: " + work.run.failure;
    return;
  }
  const Blob answer = *std::exchange(work.run.answer, Blob());
  test.answer = answer.size() > kLongestInMemory ? toolchain_.cache().put_blob(answer)
                                                 : Blob::of_text(answer.read());
  if (const auto fault = maker_.check_promise(test)) work.outcome.refusal = refusal_text(*fault);
  candidate.answer = answer_traits(*test.input, *test.answer);
}

CandidatePool::Outcome CandidatePool::record(Work& work) {
  reference_time_ += work.run.cpu;
  validators_refuse_ |= work.validator_refused;
  if (!work.run.failure.empty() && !work.validator_refused) {
    const Blob& input = *work.candidate.test.input;
    ++failures_;
    if (!shortest_failure_ || input.size() < shortest_failure_->first.size()) {
      shortest_failure_.emplace(input, work.run.failure);
    }
  }
  if (work.outcome.refusal.empty()) {
    work.outcome.candidate = &candidates_.emplace_back(std::move(work.candidate));
  }
  return work.outcome;
}

std::vector<CandidatePool::Outcome> CandidatePool::add(const std::vector<Proposal>& proposals,
                                                       Validation validation) {
  const int jobs = toolchain_.sandbox().jobs();
  std::vector<Work> works(proposals.size());
  parallel_for(works.size(), jobs, [&](std::size_t at) { make_input(proposals[at], works[at]); });

  std::vector<std::string> hashes;
  std::vector<Work*> fresh;
  for (Work& work : works) {
    const std::optional<Blob>& input = work.candidate.test.input;
    hashes.push_back(input ? input->hash() : "");
    if (input && outcomes_.try_emplace(input->hash()).second) fresh.push_back(&work);
  }
  const bool validates_first = validation == Validation::First || validators_refuse_ ||
                               candidates_.size() < kAlwaysValidated;
  std::atomic<std::size_t> time_outs = time_outs_;
  parallel_for(fresh.size(), jobs, [&](std::size_t at) {
    if (time_outs >= kMostTimeOuts) return;
    validate_and_answer(*fresh[at], validates_first);
    if (fresh[at]->run.timed_out && !fresh[at]->validator_refused) ++time_outs;
  });
  for (Work* work : fresh) {
    Outcome& outcome = outcomes_[work->candidate.test.input->hash()];
    outcome = record(*work);
  }
  if ((time_outs_ = time_outs) >= kMostTimeOuts) throw UserError(*reference_failure());

  std::vector<Outcome> outcomes;
  for (std::size_t at = 0; at < works.size(); ++at) {
    outcomes.push_back(hashes[at].empty() ? works[at].outcome : outcomes_[hashes[at]]);
    if (first_refusal_.empty()) first_refusal_ = outcomes.back().refusal;
  }
  return outcomes;
}

bool CandidatePool::confirm(const std::vector<Candidate*>& chosen) {
  std::atomic<bool> all_valid = true;
  parallel_for(chosen.size(), toolchain_.sandbox().jobs(), [&](std::size_t at) {
    Candidate& candidate = *chosen[at];
    if (std::exchange(candidate.is_validated, true) || !validate(candidate.test)) return;
    candidate.is_excluded = true;
    all_valid = false;
  });
  validators_refuse_ |= !all_valid;
  return all_valid;
}

bool CandidatePool::validates_slowly() const {
  return validators_refuse_ &&
         std::ranges::any_of(problem_.input_validators, [&](const JuryProgram& validator) {
           const Language* language = toolchain_.language_of_file(validator.program.name);
           return language != nullptr && (language->interpreted || language->java_classes);
         });
}

std::optional<Diagnostic> CandidatePool::reference_failure() const {
  if (!shortest_failure_) return std::nullopt;
  const auto& [input, cause] = *shortest_failure_;
  return Diagnostic{
      pattern_.origin,
      fmt::format("the reference solution failed on {} that input.yaml allows, such as \"{}\": {}",
                  counted(failures_, "input"), printable_line(shortened(input.read(kKiB), 120)),
                  shortened(cause, 300)),
      "Mend the solution, or input.yaml if that is not a legal input."};
}

}  // namespace gavel

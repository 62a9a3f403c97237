#include "judge/classroom/marker.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/base/hash.hpp"
#include "judge/base/text.hpp"
#include "judge/diagnosis/dialogue.hpp"
#include "judge/search/referee.hpp"

namespace gavel {
namespace {

/// Part of every key; a new form of record needs a new number.
constexpr const char* kMarkRecordVersion = "class-result-1";
constexpr const char* kSearchRecordVersion = "class-search-4";
/// An input that passes a limit by its size teaches nothing, and a class may have hundreds.
constexpr Bytes kLargestKeptOverrun = 16 * kKiB;
/// As many failed samples as a feedback page shows.
constexpr std::size_t kSamplesWithDialogue = 3;

/// A line with the verdict, the seed and the lengths of the texts, which follow. Empty for none.
std::string search_record(const std::optional<Counterexample>& found) {
  if (!found) return "";
  return fmt::format("{} {} {:d} {} {} {} {} {} {:d}\n", code_of(found->verdict), found->seed,
                     found->shrunk, found->input.size(), found->answer.size(), found->output.size(),
                     found->message.size(), found->diagnosis.size(), found->format_inferred) +
         found->input + found->answer + found->output + found->message + found->diagnosis +
         found->dialogue;
}

std::optional<Counterexample> parse_search_record(const std::string& record) {
  if (record.empty()) return std::nullopt;
  std::size_t at = record.find('\n') + 1;
  const std::vector<std::string> words = split_words(record.substr(0, at));
  const auto take = [&](const std::string& length) {
    std::string text = record.substr(at, std::stoull(length));
    at += text.size();
    return text;
  };
  return Counterexample{.verdict = parse_verdict(words.at(0)).value(),
                        .input = take(words.at(3)),
                        .answer = take(words.at(4)),
                        .output = take(words.at(5)),
                        .message = take(words.at(6)),
                        .seed = std::stoull(words.at(1)),
                        .shrunk = words.at(2) == "1",
                        .diagnosis = take(words.at(7)),
                        .dialogue = record.substr(at),
                        .format_inferred = words.at(8) == "1"};
}

void hash_program(Hash& hash, const Program& program) {
  add_files(hash.field(program.language).field(program.entry_point), program.files);
}

bool is_programs_failure(const TestResult& test) {
  return test.verdict != Verdict::AC && test.verdict != Verdict::JE;
}

bool passes_a_limit(const Result& result) {
  return std::ranges::any_of(result.tests, is_overrun, &TestResult::verdict);
}

}  // namespace

Marker::Marker(Engine& engine, const PreparedProblem& prepared,
               std::optional<Duration> search_budget)
    : engine_(engine),
      problem_(prepared.problem()),
      grader_(engine, prepared),
      searcher_(grader_, FormatUse::StudentsSearch),
      fingerprint_(grader_.fingerprint()),
      seed_(fresh_seed()),
      run_(random_hex(8)) {
  if (!search_budget || !searcher_.obstacle().empty()) return;
  search_budget_ = search_budget;
  search_key_ =
      Hash().field(search_budget->count()).field(searcher_.fingerprint(prepared)).finish();
  secret_inputs_.emplace(problem_);
}

Marker::Marked Marker::mark(const ProgramChoice& choice) const {
  if (choice.status != Status::Graded) return {ungraded(choice.status, choice.message)};
  Marked marked;
  Work& work = marked.work;
  try {
    marked = grade(choice.program);
  } catch (const LanguageError& error) {
    work = ungraded(
        error.cause == LanguageError::Cause::Ambiguous ? Status::Ambiguous : Status::Unreadable,
        "It cannot be graded: " + error.diagnostic().message + ".");
  } catch (const UserError&) {
    throw;
  } catch (const std::runtime_error& error) {
    work = ungraded(Status::Graded, error.what());
    work.result.verdict = Verdict::JE;
  }
  work.result.problem = problem_.id;
  work.result.submission = choice.program.name;
  return marked;
}

Marker::Marked Marker::grade(const Program& program) const {
  const std::string key = key_of(program);
  // The record names the run that graded it first: a classmate's copy is not "graded before".
  const std::optional<std::string> first_run = engine_.cache.find_record(key);
  Marked marked{.took_time = !first_run};
  Work& work = marked.work;
  work.unchanged = first_run && first_run != run_;
  work.result = grader_.grade(
      program, {.all_tests = true, .parallel = false, .run = {.reuse_results = true}});
  work.mark = mark_of(work.result);
  if (!work.mark) return marked;
  if (!first_run) engine_.cache.put_record(key, run_);
  if (problem_.interactor) add_dialogues(program, work.result);
  if (search_budget_ && std::ranges::any_of(work.result.tests, is_programs_failure)) {
    explain(program, key, marked);
  }
  return marked;
}

void Marker::add_dialogues(const Program& program, Result& result) const {
  std::size_t count = 0;
  for (TestResult& outcome : result.tests) {
    const Test& test = *std::ranges::find(problem_.tests, outcome.name, &Test::name);
    if (!test.sample || !is_programs_failure(outcome) || ++count > kSamplesWithDialogue) continue;
    outcome.dialogue =
        record_dialogue(grader_, grader_.compile(program, Role::Contestant).executable.value(),
                        test, outcome.verdict, {.reuse_results = true});
  }
}

void Marker::explain(const Program& program, const std::string& result_key, Marked& marked) const {
  Work& work = marked.work;
  const std::string key =
      Hash().field(kSearchRecordVersion).field(result_key).field(search_key_).finish();
  if (const std::optional<std::string> record = engine_.cache.find_record(key)) {
    work.counterexample = parse_search_record(*record);
  } else {
    marked.took_time = true;
    work.counterexample = search(program, passes_a_limit(work.result));
    engine_.cache.put_record(key, search_record(work.counterexample));
  }
  work.counterexample_is_secret =
      work.counterexample && secret_inputs_->contains(work.counterexample->input);
}

std::optional<Counterexample> Marker::search(const Program& program, bool overruns) const {
  const Compilation compilation = grader_.compile(program, Role::Contestant);
  if (!compilation.executable) return std::nullopt;
  StressOptions options{.seed = seed_,
                        .budget = *search_budget_,
                        .parallel = false,
                        .overruns = overruns,
                        .source = &program};
  std::optional<Counterexample> found =
      searcher_.search(*compilation.executable, options).counterexample;
  if (found && secret_inputs_->contains(found->input)) {
    // Only the teacher may see this input, so one that the student may see is worth a second
    // search.
    options.avoided = &*secret_inputs_;
    const StressResult other = searcher_.search(*compilation.executable, options);
    if (other.counterexample) found = other.counterexample;
  }
  if (found && is_overrun(found->verdict)) {
    if (found->input.size() > kLargestKeptOverrun)
      found->input = found->answer = found->output = "";
    found->output.resize(std::min<std::size_t>(found->output.size(), kLargestKeptOverrun));
  }
  return found;
}

std::string Marker::key_of(const Program& program) const {
  Toolchain& toolchain = engine_.toolchain;
  // A missing toolchain is for the grader to report.
  const auto installed = toolchain.installed(toolchain.language_of(program, Role::Contestant));
  Hash hash;
  hash.field(kMarkRecordVersion).field(fingerprint_).field(installed ? installed->identity : "");
  hash_program(hash, program);
  return hash.finish();
}

Work Marker::ungraded(Status status, std::string message) const {
  return {.result = {.problem = problem_.id,
                     .status = status,
                     .message = std::move(message),
                     .test_count = problem_.tests.size()}};
}

}  // namespace gavel

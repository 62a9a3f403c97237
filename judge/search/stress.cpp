#include "judge/search/stress.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>

#include <fmt/format.h>

#include "generators/random.hpp"
#include "generators/spec/generate.hpp"
#include "judge/base/hash.hpp"
#include "judge/base/text.hpp"
#include "judge/search/case_source.hpp"
#include "judge/search/explain.hpp"
#include "judge/search/safeguards.hpp"
#include "judge/search/secret_inputs.hpp"
#include "judge/search/shrinker.hpp"

namespace gavel {
namespace {

constexpr std::size_t kEndless = std::numeric_limits<std::size_t>::max();
/// Most bugs show within these, without a wait for the problem's generators to compile.
constexpr std::size_t kCasesFromSpecAlone = 1500;
/// With this many cases unusable and none usable, the fault is the problem's.
constexpr std::size_t kMostUnusableAtStart = 1000;
/// The effort for bettering a counterexample that is not short enough: so many tiny cases, and so
/// many shrunk of those that fail.
constexpr std::size_t kFurtherCases = 1200;
constexpr std::size_t kFurtherFailures = 4;

/// A case at which a search pauses.
struct Find {
  std::size_t index = 0;
  std::int64_t size = 0;
  Test test;
  Assessment assessment;
};

class StressRun {
 public:
  StressRun(const Grader& grader, const Executable& submission, const StressOptions& options)
      : referee_(grader),
        source_(referee_, options.group),
        submission_(submission),
        options_(options),
        first_seed_(gen::Random(options.seed).next()),
        ceiling_(options.max_size > 0 ? options.max_size : kFullSize) {}

  StressResult run() {
    std::optional<Find> find = search();
    if (!find && options_.overruns && ceiling_ == kFullSize) find = try_largest_inputs();
    result_.cases = passed_.size() + failures_;
    note_unusable_cases();
    if (!find) return result_;

    const Deadline deadline(std::max(options_.budget, kLeastShrinkBudget));
    const Shrinker shrinker(referee_, submission_, options_, deadline);
    result_.counterexample = shrinker.shrink(find->test, std::move(*find->assessment.failure));
    failing_test_ = std::move(find->test);
    if (!is_overrun(result_.counterexample->verdict)) {
      look_for_shorter(shrinker, find->index + 1, deadline);
    }
    result_.group = failing_test_.group;
    result_.counterexample->seed = options_.seed;
    result_.counterexample->format_inferred = options_.safeguards != nullptr;
    if (!referee_.problem().input_spec) {
      result_.notes.emplace_back("Cannot shrink the input: the problem has no input.yaml.");
    } else if (deadline.passed()) {
      result_.notes.emplace_back("Shrinking ran out of time; a larger --budget may do better.");
    }
    explain_failure(referee_, submission_, failing_test_, options_, *result_.counterexample);
    return result_;
  }

 private:
  Assessment assess(const Test& test, const std::stop_token& stop) const {
    Assessment assessment = referee_.judge(submission_, test, stop);
    if (!assessment.failure) return assessment;
    if (options_.avoided != nullptr && options_.avoided->contains(assessment.failure->input)) {
      return {};
    }
    if (options_.safeguards == nullptr) return assessment;
    std::optional<std::string> objection = options_.safeguards->objection(test, stop);
    if (!objection) return assessment;
    return {.unusable = {{Unusable::Cause::Invalid, std::move(*objection)}}};
  }

  /// Judges the cases from `begin` on, and returns the first for which `is_wanted` holds.
  std::optional<Find> scan(std::size_t begin, std::size_t end, const HitOptions& hits,
                           const std::function<bool(const Find&)>& is_wanted) {
    std::map<std::size_t, Find> finds;
    const auto hit = first_hit(begin, end, hits, [&](std::size_t index, const auto& stop) {
      Find find{.index = index, .size = scheduled_size(index, ceiling_)};
      find.test = source_.draw(first_seed_ + index, find.size, index >= kCasesFromSpecAlone);
      find.assessment.unusable = referee_.complete(find.test, stop);
      if (!find.assessment.unusable) find.assessment = assess(find.test, stop);
      const std::lock_guard lock(mutex_);
      if (stop.stop_requested() || !is_wanted(find)) return false;
      finds.emplace(index, std::move(find));
      return true;
    });
    if (!hit) return std::nullopt;
    return std::move(finds.at(*hit));
  }

  /// Keeps the books, and says whether the search must pause at this case.
  bool take_note(const Find& find) {
    if (options_.progress) options_.progress("Searching", passed_.size(), 0);
    if (find.assessment.failure) return true;
    const std::optional<Unusable>& unusable = find.assessment.unusable;
    if (!unusable) {
      passed_.push_back(find.index);
      return false;
    }
    unusable_[find.index] = shortened(unusable->why, 300);
    if (passed_.empty() && unusable_.size() >= kMostUnusableAtStart) return true;
    return unusable->cause == Unusable::Cause::Unanswered && find.size > kTinySize;
  }

  std::optional<Find> search() {
    const HitOptions hits = hit_options(referee_, options_, Deadline(options_.budget));
    std::optional<Find> overrun;
    std::size_t next = 0;
    const std::size_t end = options_.max_cases > 0 ? options_.max_cases : kEndless;
    while (auto find = scan(next, end, hits, [&](const Find& f) { return take_note(f); })) {
      next = find->index + 1;
      std::erase_if(passed_, [&](std::size_t index) { return index >= next; });
      unusable_.erase(unusable_.lower_bound(next), unusable_.end());
      const std::optional<Counterexample>& failure = find->assessment.failure;
      if (!failure && passed_.empty()) break;
      if (failure) ++failures_;
      if (failure && !is_overrun(failure->verdict)) return find;
      if (failure && options_.overruns && find->size <= kTinySize) return find;
      lower_ceiling(*find);
      if (failure && options_.overruns) overrun = std::move(find);
    }
    return overrun;
  }

  /// A search of a slow program may end before the turn of a large input has come.
  std::optional<Find> try_largest_inputs() {
    if (!referee_.problem().input_spec || passed_.empty()) return std::nullopt;
    const Deadline deadline(std::max(options_.budget, kLeastShrinkBudget));
    const Test pattern = source_.draw(first_seed_, kFullSize, false);
    for (const spec::Request& recipe :
         largest_input_recipes(*referee_.problem().input_spec, pattern.spec_group, first_seed_)) {
      Find find{.size = kFullSize, .test = pattern};
      find.test.recipe = recipe;
      if (deadline.passed() || referee_.complete(find.test, options_.stop)) continue;
      find.assessment = assess(find.test, options_.stop);
      if (!find.assessment.failure || options_.stop.stop_requested()) continue;
      ++failures_;
      return find;
    }
    return std::nullopt;
  }

  void lower_ceiling(const Find& find) {
    if (find.size <= kTinySize) return;
    ceiling_ = size_below(find.size);
    const auto& failure = find.assessment.failure;
    // Only the lowest ceiling is of interest.
    result_.notes = {
        fmt::format("The search went on with sizes up to {}, since on a larger input {}.", ceiling_,
                    failure ? fmt::format("the submission gets {}", code_of(failure->verdict))
                            : find.assessment.unusable->why)};
    unusable_.erase(find.index);
  }

  void note_unusable_cases() {
    if (unusable_.empty() || options_.stop.stop_requested()) return;
    const std::string& why = unusable_.begin()->second;
    if (result_.cases == 0) {
      throw UserError(
          {referee_.problem().root.string()},
          fmt::format("none of {} could be judged; on the first, {}",
                      counted(unusable_.size(), "random input"), why),
          options_.safeguards != nullptr
              ? "write an input.yaml; `gavel infer` gives a draft to start from"
              : "mend the reference, or make input.yaml or the generators match the validators");
    }
    result_.notes.push_back(
        fmt::format("Left out {}; on the first, {}.", counted(unusable_.size(), "input"), why));
  }

  /// Shrinking ends in a local minimum, and another failing input may lead to a lower one.
  void look_for_shorter(const Shrinker& shrinker, std::size_t next, Deadline deadline) {
    const std::size_t divisor = runs_are_cheap(referee_, submission_) ? 1 : 4;
    const std::size_t end = next + kFurtherCases / divisor / divisor;
    const HitOptions hits = hit_options(referee_, options_, deadline);
    Counterexample& best = *result_.counterexample;
    ceiling_ = std::min(ceiling_, kTinySize);
    for (std::size_t round = 0; round < kFurtherFailures / divisor; ++round) {
      if (reading_length(best.input) <= kShortEnough) return;
      std::optional<Find> find = scan(next, end, hits, [&](const Find& other) {
        return other.assessment.failure && other.assessment.failure->verdict == best.verdict;
      });
      if (!find) return;
      next = find->index + 1;
      Counterexample other = shrinker.shrink(find->test, std::move(*find->assessment.failure));
      if (reading_length(other.input) < reading_length(best.input)) {
        best = std::move(other);
        failing_test_ = std::move(find->test);
      }
    }
  }

  Referee referee_;
  CaseSource source_;
  const Executable& submission_;
  const StressOptions& options_;
  std::uint64_t first_seed_;
  std::int64_t ceiling_;

  std::mutex mutex_;
  std::vector<std::size_t> passed_;
  std::map<std::size_t, std::string> unusable_;
  std::size_t failures_ = 0;
  Test failing_test_;  ///< What the counterexample was shrunk from.
  StressResult result_;
};

}  // namespace

bool can_stress(const Problem& problem) { return problem.reference && has_case_source(problem); }

std::string search_fingerprint(Toolchain& toolchain, const PreparedProblem& prepared) {
  const Problem& problem = prepared.problem();
  Hash hash;
  const auto add_program = [&](const Program& program) {
    add_files(hash.field(program.language).field(program.entry_point), program.files);
  };
  hash.field(spec::kGeneratorRevision).field(problem.input_spec_source.hash());
  if (problem.reference) add_program(*problem.reference);
  for (const auto& [name, generator] : problem.generators) add_program(generator);
  TestMaker maker(toolchain, problem);
  for (const Test& test : problem.tests) {
    hash.field(maker.validation_key(test)).field(recipe_text(test.recipe));
  }
  return hash.finish();
}

Compilation compile_for_stress(const Grader& grader, const Program& submission) {
  const std::optional<Program>& reference = grader.problem().reference;
  std::array<Compilation, 2> compiled;
  parallel_for(reference ? 2 : 1, grader.engine().sandbox.jobs(), [&](std::size_t index) {
    compiled[index] = grader.compile(index == 0 ? submission : *reference, Role::Owner);
  });
  return std::move(compiled[0]);
}

StressResult stress(const Grader& grader, const Executable& submission,
                    const StressOptions& options) {
  return StressRun(grader, submission, options).run();
}

}  // namespace gavel

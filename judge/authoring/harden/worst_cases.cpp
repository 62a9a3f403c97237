#include <algorithm>

#include "judge/authoring/harden/campaign.hpp"
#include "judge/search/worst_case.hpp"

namespace gavel {
namespace {

/// The share of the budget that all climbs together may take.
constexpr double kClimbShare = 0.15;
/// Tests are too light if an input is this much heavier, and heavy enough to measure.
constexpr double kMuchHeavier = 1.5;
constexpr Duration kNoticeableTime = std::chrono::milliseconds(50);
constexpr Bytes kNoticeableMemory = 16 * kMiB;
constexpr int kTimingTurns = 3;
constexpr double kNearMemoryLimit = 0.8;
/// Answers that stay below this are not worth a climb.
constexpr double kNoticeableAnswer = 100;

/// Null if there are no entries.
const Gauntlet::Entry* heaviest_in(const Gauntlet& gauntlet, std::size_t model, bool of_memory) {
  const auto found =
      std::ranges::max_element(gauntlet.entries(), {}, [&](const Gauntlet::Entry& entry) {
        const TestResult& result = entry.models[model];
        return of_memory ? static_cast<double>(result.memory)
                         : static_cast<double>(result.cpu.count());
      });
  return found == gauntlet.entries().end() ? nullptr : &*found;
}

bool outweighs_tests(const WorstCase& worst) {
  if (worst.of_memory) {
    return worst.memory > kNoticeableMemory && worst.memory > worst.memory_on_tests * kMuchHeavier;
  }
  return worst.time > kNoticeableTime && worst.time > worst.time_on_tests * kMuchHeavier;
}

/// The tests' times may come from the cache, or from a moment when the machine was faster. So the
/// two inputs are timed again in turns, and each counts with its lightest run.
void time_in_turns(const Referee& referee, const Executable& solution, const Test& heaviest_test,
                   const Test& summit, WorstCase& worst) {
  const auto time_on = [&](const Test& test) {
    const RunOptions options{.time_limit = referee.time_limit(), .reuse_results = false};
    return referee.grader().run_test(solution, test, options).cpu;
  };
  worst.time = worst.time_on_tests = Duration::max();
  for (int turn = 0; turn < kTimingTurns; ++turn) {
    worst.time_on_tests = std::min(worst.time_on_tests, time_on(heaviest_test));
    worst.time = std::min(worst.time, time_on(summit));
  }
}

}  // namespace

Test Campaign::widest_pattern() {
  // In a scored problem, the last group has the widest bounds.
  const auto last =
      std::ranges::find_if_not(problem_.tests.rbegin(), problem_.tests.rend(), &Test::sample);
  const bool has_groups = problem_.scored && last != problem_.tests.rend();
  return CaseSource(referee_, has_groups ? last->group : "").draw(0, kFullSize, false);
}

std::optional<Test> Campaign::climb_answer(Deadline deadline) {
  const Test& start =
      std::ranges::max_element(pool_.entries(), {}, [](const Gauntlet::Entry& entry) {
        return largest_number_in(*entry.test.answer);
      })->test;
  if (largest_number_in(*start.answer) < kNoticeableAnswer) return std::nullopt;
  std::optional<Summit> summit =
      find_worst_case(referee_, referee_.reference(), widest_pattern(),
                      {ClimbGoal::Answer, options_.seed, {start}}, deadline);
  if (!summit || referee_.complete(summit->test)) return std::nullopt;
  return std::move(summit->test);
}

std::optional<Test> Campaign::climb(const Executable& solution, std::optional<std::size_t> model,
                                    WorstCase& worst, Deadline deadline) {
  ClimbOptions options{worst.of_memory ? ClimbGoal::Memory : ClimbGoal::Time, options_.seed};
  for (const Gauntlet* gauntlet : {&tests_, &pool_}) {
    const Gauntlet::Entry* entry = heaviest_in(*gauntlet, model.value_or(0), worst.of_memory);
    if (entry == nullptr) continue;
    // Of a test with files of its own, the input alone is no test.
    if (entry->test.files.empty()) options.starts.push_back(entry->test);
    if (gauntlet != &tests_ || !model) continue;
    worst.time_on_tests = entry->models[*model].cpu;
    worst.memory_on_tests = entry->models[*model].memory;
  }
  std::optional<Summit> summit =
      find_worst_case(referee_, solution, widest_pattern(), options, deadline);
  if (!summit) return std::nullopt;
  worst.verdict = summit->result.verdict;
  worst.time = summit->result.cpu;
  worst.memory = summit->result.memory;
  worst.origin = summit->origin;
  if (referee_.complete(summit->test)) return std::nullopt;
  return std::move(summit->test);
}

std::optional<Test> Campaign::climb_model(const std::string& name, std::size_t model,
                                          bool of_memory, Deadline deadline) {
  WorstCase worst{name, of_memory};
  std::optional<Test> test = climb(*models_[model], model, worst, deadline);
  const Gauntlet::Entry* heaviest = heaviest_in(tests_, model, false);
  if (test && heaviest != nullptr && !of_memory && worst.verdict == Verdict::AC &&
      outweighs_tests(worst)) {
    time_in_turns(referee_, *models_[model], heaviest->test, *test, worst);
  }
  const bool near_limit = worst.verdict != Verdict::AC ||
                          worst.memory > problem_.limits.memory * kNearMemoryLimit ||
                          worst.time * problem_.time_rules.accepted_to_limit >
                              referee_.time_limit() * models_[model]->time_factor;
  const bool hole = test && outweighs_tests(worst);
  if (hole) worst.finding = WorstCase::Finding::LightTests;
  if (near_limit) worst.finding = WorstCase::Finding::NearLimit;
  const std::lock_guard lock(mutex_);
  if (hole) add_new_test((of_memory ? "memory " : "time ") + fs::path(name).stem().string(), *test);
  if (!worst.origin.empty()) result_.worst_cases.push_back(std::move(worst));
  return test;
}

std::optional<Test> Campaign::climb_too_slow(const Contender& contender, Deadline deadline) {
  WorstCase worst{contender.suspect.program};
  std::optional<Test> test = climb(contender.executable, std::nullopt, worst, deadline);
  worst.finding = worst.verdict == Verdict::AC ? WorstCase::Finding::UnderLimit
                                               : WorstCase::Finding::LightTests;
  const std::lock_guard lock(mutex_);
  if (!worst.origin.empty()) result_.worst_cases.push_back(std::move(worst));
  return test;
}

void Campaign::climb_all() {
  std::vector<std::function<std::optional<Test>(Deadline)>> climbs;
  for (const Contender& contender : contenders_) {
    if (!contender.too_slow || contender.suspect.fate != Suspect::Fate::Survived) continue;
    climbs.emplace_back([&](Deadline deadline) { return climb_too_slow(contender, deadline); });
  }
  for (std::size_t model = 0; model < models_.size(); ++model) {
    const Bytes memory = heaviest_in(pool_, model, true)->models[model].memory;
    for (const bool of_memory : {false, true}) {
      if (of_memory && memory < problem_.limits.memory / 4) continue;
      climbs.emplace_back([this, model, of_memory](Deadline deadline) {
        return climb_model(accepted_[model]->name, model, of_memory, deadline);
      });
    }
  }
  climbs.emplace_back([this](Deadline deadline) { return climb_answer(deadline); });
  const double end = std::min(
      1.0, 1.0 * (std::chrono::steady_clock::now() - start_) / options_.budget + kClimbShare);
  std::vector<std::optional<Gauntlet::Entry>> summits(climbs.size());
  in_parallel("Looking for worst cases", climbs.size(), [&](std::size_t index) {
    std::optional<Test> test = climbs[index](turn_until(end, climbs.size() - index));
    if (test) summits[index] = pool_.calibrate(std::move(*test), models_);
  });
  // The heaviest inputs are the likeliest to overrun an array or a type that a mutant has made
  // smaller.
  for (std::optional<Gauntlet::Entry>& summit : summits) {
    if (summit) pool_.add(std::move(*summit));
  }
}

Hardening Campaign::run_worst_case(const Program& solution, bool for_memory) {
  Compilation compilation = referee_.grader().compile(solution, Role::Owner);
  if (!compilation.executable) {
    throw UserError({solution.name}, "it does not compile:\n" + compilation.log, "mend it");
  }
  models_ = {&accepted_executables_.emplace_back(std::move(*compilation.executable))};
  calibrate_tests();
  if (!problem_.input_spec) grow_pool(until(1));
  if (options_.progress) options_.progress("Looking for the worst case", 0, 0);
  climb_model(solution.name, 0, for_memory, until(1));
  return finish();
}

}  // namespace gavel

#include <algorithm>

#include "judge/authoring/harden/campaign.hpp"

namespace gavel {
namespace {

// Where in the budget each step ends at the latest.
constexpr double kProgramsEnd = 0.5;
constexpr double kHuntEnd = 0.8;

/// Most survivors that can be caught are caught this soon.
constexpr Duration kFirstHunt = std::chrono::milliseconds(300);
/// The pool does not grow past this, however long the budget.
constexpr std::size_t kLargestPool = 3000;

bool expects_overrun(const Example& example) {
  return std::ranges::any_of(example.expectations, [](const Expectation& rule) {
    return std::ranges::any_of(rule.required, is_overrun) ||
           std::ranges::any_of(rule.overall, is_overrun);
  });
}

}  // namespace

std::optional<Executable> Campaign::compile(const Program& program, Role role) {
  try {
    std::optional<Executable> executable = referee_.grader().compile(program, role).executable;
    if (!executable) note("Left out " + program.name + ": it does not compile.");
    return executable;
  } catch (const LanguageError& error) {
    note("Left out " + program.name + ": " + error.diagnostic().message + ".");
    return std::nullopt;
  }
}

void Campaign::compile_accepted() {
  std::vector<const Program*> programs;
  for (const Example& example : problem_.examples) {
    if (example.accepted) programs.push_back(&example.program);
  }
  if (programs.empty()) programs.push_back(&*problem_.reference);
  std::vector<std::optional<Executable>> executables(programs.size());
  in_parallel("Compiling", programs.size(), [&](std::size_t index) {
    executables[index] = compile(*programs[index], Role::Owner);
  });
  for (std::size_t index = 0; index < programs.size(); ++index) {
    if (!executables[index]) continue;
    accepted_.push_back(programs[index]);
    models_.push_back(&accepted_executables_.emplace_back(std::move(*executables[index])));
  }
}

void Campaign::hunt(Contender& contender, Deadline deadline) {
  contender.blow = pool_.run(contender.runner, deadline);
  if (contender.blow) contender.suspect.fate = Suspect::Fate::Strengthened;
}

Contender* Campaign::try_suspect(Suspect suspect, Executable executable,
                                 std::optional<std::size_t> model, Deadline deadline) {
  Runner runner{&executable, model};
  if (const std::optional<Blow> blow = tests_.run(runner, deadline)) {
    suspect.fate = Suspect::Fate::Killed;
    suspect.killer = tests_.entries()[blow->test].test.name;
  } else if (!tests_.is_through(runner)) {
    return nullptr;
  }
  std::unique_lock lock(mutex_);
  Contender& contender =
      contenders_.emplace_back(Contender{std::move(suspect), std::move(executable)});
  lock.unlock();
  contender.runner = {&contender.executable, model};
  if (contender.suspect.fate == Suspect::Fate::Survived) hunt(contender, Deadline(kFirstHunt));
  return &contender;
}

void Campaign::try_programs() {
  std::vector<const Example*> wrong;
  for (const Example& example : problem_.examples) {
    if (!example.accepted) wrong.push_back(&example);
  }
  const Deadline deadline = until(kProgramsEnd);
  in_parallel("Trying programs", wrong.size() + options_.submissions.size(),
              [&](std::size_t index) {
                const bool own = index < wrong.size();
                const Program& program =
                    own ? wrong[index]->program : options_.submissions[index - wrong.size()];
                Contender* contender = nullptr;
                if (!deadline.passed()) {
                  std::optional<Executable> executable =
                      compile(program, own ? Role::Owner : Role::Contestant);
                  if (!executable) return;
                  const Suspect suspect{own ? Suspect::Kind::Wrong : Suspect::Kind::Submission,
                                        program.name};
                  contender = try_suspect(suspect, std::move(*executable), std::nullopt, deadline);
                }
                if (contender == nullptr)
                  return note("Left out " + program.name + " for lack of time.");
                contender->too_slow = own && expects_overrun(*wrong[index]);
              });
}

void Campaign::hunt_survivors() {
  while (!until(kHuntEnd).passed()) {
    std::vector<Contender*> survivors;
    for (Contender& contender : contenders_) {
      if (contender.suspect.fate == Suspect::Fate::Survived) survivors.push_back(&contender);
    }
    if (survivors.empty()) break;
    std::erase_if(survivors,
                  [&](const Contender* survivor) { return pool_.is_through(survivor->runner); });
    if (survivors.empty()) {
      if (drawn_ >= kLargestPool) break;
      grow_pool(turn_until(kHuntEnd, 3 * jobs_));
    }
    in_parallel("Searching", survivors.size(), [&](std::size_t index) {
      hunt(*survivors[index], turn_until(kHuntEnd, survivors.size() - index));
    });
  }
}

/// An accepted solution has already run on every test and input.
void Campaign::judge_accepted() {
  for (std::size_t model = 0; model < models_.size(); ++model) {
    const auto fails = [&](const Gauntlet::Entry& entry) {
      const Verdict verdict = entry.models[model].verdict;
      return verdict != Verdict::AC && referee_.judge(*models_[model], entry.test).failure;
    };
    const auto test = std::ranges::find_if(tests_.entries(), fails);
    const auto input = std::ranges::find_if(pool_.entries(), fails);
    if (test == tests_.entries().end() && input == pool_.entries().end()) continue;
    Contender& contender = contenders_.emplace_back(
        Contender{{Suspect::Kind::Accepted, accepted_[model]->name}, *models_[model]});
    contender.runner = {&contender.executable};
    if (test != tests_.entries().end()) {
      contender.suspect.fate = Suspect::Fate::Killed;
      contender.suspect.killer = test->test.name;
    } else {
      contender.suspect.fate = Suspect::Fate::Strengthened;
      contender.blow = {static_cast<std::size_t>(input - pool_.entries().begin()),
                        input->models[model].verdict};
    }
  }
}

}  // namespace gavel

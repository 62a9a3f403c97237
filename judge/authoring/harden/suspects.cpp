#include "judge/authoring/harden/suspects.hpp"

#include <algorithm>

namespace gavel {
namespace {

/// Most survivors that can be caught are caught this soon.
constexpr Duration kFirstHunt = std::chrono::milliseconds(300);

bool expects_overrun(const Example& example) {
  return std::ranges::any_of(example.expectations, [](const Expectation& rule) {
    return std::ranges::any_of(rule.required, is_overrun) ||
           std::ranges::any_of(rule.overall, is_overrun);
  });
}

/// A brute force, say, may fail and need not.
bool expects_failure(const Example& example) {
  const auto rules_out_passing = [](const std::vector<Verdict>& verdicts) {
    return !verdicts.empty() && std::ranges::count(verdicts, Verdict::AC) == 0;
  };
  return std::ranges::any_of(example.expectations, [&](const Expectation& rule) {
    return rules_out_passing(rule.required) || rules_out_passing(rule.overall) ||
           rules_out_passing(rule.permitted) || rule.partial_score;
  });
}

}  // namespace

SuspectRunner::SuspectRunner(HardenContext& context, SolutionSet& accepted, InputPool& pool)
    : context_(context), pool_(pool), tests_(context, accepted) {
  for (const Test& test : context.problem().tests) tests_.add(test, accepted.usual_time(test));
}

void SuspectRunner::hunt(CompiledSuspect& compiled, Deadline deadline) {
  compiled.rejection = pool_.inputs().run(compiled.on_pool, deadline);
  if (compiled.rejection) compiled.suspect.fate = Suspect::Fate::Strengthened;
}

CompiledSuspect* SuspectRunner::try_suspect(Suspect suspect, Executable executable,
                                            std::optional<std::size_t> original,
                                            Deadline deadline) {
  TestedProgram on_tests{&executable, original};
  if (const std::optional<Rejection> rejection = tests_.run(on_tests, deadline)) {
    suspect.fate = Suspect::Fate::Killed;
    suspect.killer = tests_.entries()[rejection->test].test.name;
  } else if (!tests_.is_through(on_tests)) {
    return nullptr;
  }
  std::unique_lock lock(mutex_);
  CompiledSuspect& compiled =
      suspects_.emplace_back(CompiledSuspect{std::move(suspect), std::move(executable)});
  lock.unlock();
  compiled.on_pool = {&compiled.executable, original};
  if (compiled.suspect.fate == Suspect::Fate::Survived) hunt(compiled, Deadline(kFirstHunt));
  return &compiled;
}

void SuspectRunner::try_programs(Deadline deadline) {
  std::vector<const Example*> wrong;
  for (const Example& example : context_.problem().examples) {
    if (!example.accepted) wrong.push_back(&example);
  }
  const std::vector<Program>& submissions = context_.options().submissions;
  context_.in_parallel(
      "Trying programs", wrong.size() + submissions.size(), [&](std::size_t index) {
        const Example* own = index < wrong.size() ? wrong[index] : nullptr;
        const Program& program = own != nullptr ? own->program : submissions[index - wrong.size()];
        const Suspect suspect{
            .kind = own != nullptr ? Suspect::Kind::Wrong : Suspect::Kind::Submission,
            .program = program.name,
            .must_fail = own != nullptr && expects_failure(*own)};
        if (!deadline.passed()) {
          std::optional<Executable> executable =
              context_.compile(program, own != nullptr ? Role::Owner : Role::Contestant);
          if (!executable) return;
          if (CompiledSuspect* tried = try_suspect(suspect, std::move(*executable), {}, deadline)) {
            tried->program = &program;
            tried->too_slow = own != nullptr && expects_overrun(*own);
            return;
          }
        }
        context_.note("Left out " + program.name + " for lack of time.");
        const std::lock_guard lock(mutex_);
        if (suspect.must_fail) undecided_.push_back(program.name);
      });
}

void SuspectRunner::hunt_survivors(Deadline deadline) {
  while (!deadline.passed()) {
    std::vector<CompiledSuspect*> left = survivors();
    if (left.empty()) break;
    std::erase_if(left, [&](const CompiledSuspect* survivor) {
      return pool_.inputs().is_through(survivor->on_pool);
    });
    if (left.empty() && !pool_.add_random(Deadline(deadline.left() / 3))) break;
    context_.in_parallel("Searching", left.size(), [&](std::size_t index) {
      hunt(*left[index], context_.turn_before(deadline, left.size() - index));
    });
  }
}

std::vector<CompiledSuspect*> SuspectRunner::survivors() {
  std::vector<CompiledSuspect*> found;
  for (CompiledSuspect& compiled : suspects_) {
    if (compiled.suspect.fate == Suspect::Fate::Survived) found.push_back(&compiled);
  }
  return found;
}

std::vector<CompiledSuspect*> SuspectRunner::holes() {
  std::vector<CompiledSuspect*> found;
  // The real programs were tried first, and so stand first.
  for (CompiledSuspect& compiled : suspects_) {
    if (compiled.rejection) found.push_back(&compiled);
  }
  return found;
}

std::vector<Suspect> SuspectRunner::report() const {
  std::vector<Suspect> all;
  for (const CompiledSuspect& compiled : suspects_) {
    all.emplace_back(compiled.suspect).inputs_tried = compiled.on_pool.passed_count();
  }
  return all;
}

}  // namespace gavel

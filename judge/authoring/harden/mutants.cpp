#include <algorithm>

#include <fmt/format.h>

#include "generators/random.hpp"
#include "judge/authoring/harden/campaign.hpp"
#include "judge/authoring/harden/combined_mutants.hpp"

namespace gavel {
namespace {

/// Where in the budget the last mutant is started.
constexpr double kMutantsEnd = 0.72;
/// A compiler's time grows faster than the functions that it is given.
constexpr std::size_t kMostCombined = 60;
/// A combined program is slower than a mutant alone, so it runs only tests as quick as this.
constexpr Duration kQuickTest = std::chrono::milliseconds(30);

std::optional<Dialect> dialect_of(const std::string& file_name) {
  const std::string extension = fs::path(file_name).extension().string();
  if (extension == ".py" || extension == ".py3") return Dialect::Python;
  for (const char* known : {".c", ".cc", ".cpp", ".cxx", ".c++", ".C", ".h", ".hpp"}) {
    if (extension == known) return Dialect::C;
  }
  return std::nullopt;
}

std::vector<Mutant> mutants_of(const Program& program, std::size_t model) {
  std::vector<Mutant> mutants;
  for (std::size_t file = 0; file < program.files.size(); ++file) {
    const std::string& file_name = program.files[file].name;
    const std::optional<Dialect> dialect = dialect_of(file_name);
    if (!dialect) continue;
    const std::string source = program.files[file].content.read();
    const std::string name = program.name + (program.files.size() > 1 ? "/" + file_name : "");
    for (Mutation& mutation : mutations_of(source, *dialect)) {
      const LineDiff diff = diff_of(source, mutation);
      mutants.push_back({model,
                         file,
                         std::move(mutation),
                         {Suspect::Kind::Mutant, name, diff.line, diff.before, diff.after}});
    }
  }
  return mutants;
}

/// Deals those of a program's mutants that can be combined into batches. The batches depend on the
/// source alone, so that a later run finds them in the cache.
std::vector<std::vector<Mutant*>> batches_of(const Program& program, std::vector<Mutant>& mutants) {
  if (program.files.size() != 1 || dialect_of(program.files[0].name) != Dialect::C) return {};
  const std::string source = program.files[0].content.read();
  const MutantCombiner combiner(source);
  std::vector<Mutant*> held;
  for (Mutant& mutant : mutants) {
    if (combiner.can_hold(mutant.mutation)) held.push_back(&mutant);
  }
  std::vector<std::vector<Mutant*>> batches((held.size() + kMostCombined - 1) / kMostCombined);
  for (std::size_t index = 0; index < held.size(); ++index) {
    batches[index % batches.size()].push_back(held[index]);
  }
  return batches;
}

/// Removes the mutations that the compiler refuses. Nothing if it fails even so.
std::optional<Executable> compile_combined(const Grader& grader, Program program,
                                           std::map<std::size_t, Mutation>& mutations) {
  constexpr int kTries = 3;
  const std::string source = program.files[0].content.read();
  const MutantCombiner combiner(source);
  for (int attempt = 0; attempt < kTries; ++attempt) {
    program.files[0].content = Blob::of_text(combiner.combine(mutations));
    Compilation compilation = grader.compile(program, Role::Owner);
    if (compilation.executable) return std::move(compilation.executable);
    const std::set<std::size_t> blamed = blamed_mutants(compilation.log);
    if (std::erase_if(mutations, [&](const auto& entry) { return blamed.contains(entry.first); }) ==
        0) {
      break;
    }
  }
  return std::nullopt;
}

Executable as_mutant(Executable combined, std::size_t number) {
  InstalledLanguage runtime = *combined.runtime;
  runtime.language.environment.push_back(fmt::format("{}={}", kMutantVariable, number));
  combined.runtime = std::make_shared<const InstalledLanguage>(std::move(runtime));
  return combined;
}

}  // namespace

void Campaign::screen(const std::vector<Mutant*>& batch, Deadline deadline) {
  const std::size_t model = batch[0]->model;
  std::map<std::size_t, Mutation> mutations;
  for (const Mutant* mutant : batch) mutations.emplace(mutations.size(), mutant->mutation);
  const std::optional<Executable> combined =
      compile_combined(referee_.grader(), *accepted_[model], mutations);
  if (!combined) return;

  std::vector<bool> slow;
  for (const Gauntlet::Entry& entry : tests_.entries()) {
    slow.push_back(entry.models[model].cpu > kQuickTest);
  }
  const auto run_as = [&](std::size_t number) {
    const Executable executable = as_mutant(*combined, number);
    Runner runner{.executable = &executable, .model = model, .passed = slow, .combined = true};
    return tests_.run(runner, deadline);
  };
  // Unmutated, it must pass, or its failures would say nothing.
  if (run_as(batch.size())) return;
  for (const auto& entry : mutations) {
    const std::optional<Blow> blow = run_as(entry.first);
    if (!blow) continue;
    Suspect& suspect = batch[entry.first]->suspect;
    suspect.fate = Suspect::Fate::Killed;
    suspect.killer = tests_.entries()[blow->test].test.name;
  }
}

void Campaign::try_mutant(const Mutant& mutant, Deadline deadline) {
  const auto count = [&](std::size_t& counter) {
    const std::lock_guard lock(mutex_);
    ++counter;
  };
  const auto is_new_code = [&](const Executable& executable) {
    const std::lock_guard lock(mutex_);
    return codes_seen_.insert(executable.key).second;
  };
  if (deadline.passed()) return count(result_.not_tried);
  Program program = *accepted_[mutant.model];
  Blob& content = program.files[mutant.file].content;
  content = Blob::of_text(mutant.mutation.applied_to(content.read()));
  std::optional<Executable> executable = referee_.grader().compile(program, Role::Owner).executable;
  if (!executable) return count(result_.not_compiling);
  if (!is_new_code(*executable)) return count(result_.same_code);
  if (try_suspect(mutant.suspect, std::move(*executable), mutant.model, deadline) == nullptr) {
    count(result_.not_tried);
  }
}

void Campaign::try_mutants() {
  std::vector<std::vector<Mutant>> by_model(models_.size());
  std::vector<std::vector<Mutant*>> batches;
  for (std::size_t model = 0; model < models_.size(); ++model) {
    codes_seen_.insert(models_[model]->key);
    const auto fails = [&](const Gauntlet::Entry& entry) {
      return entry.models[model].verdict != Verdict::AC;
    };
    if (std::ranges::any_of(tests_.entries(), fails)) continue;
    by_model[model] = mutants_of(*accepted_[model], model);
    std::ranges::move(batches_of(*accepted_[model], by_model[model]), std::back_inserter(batches));
  }
  if (std::ranges::all_of(by_model, &std::vector<Mutant>::empty)) {
    note("No mutants: they need an accepted solution in C, C++ or Python.");
  }

  const Deadline deadline = until(kMutantsEnd);
  gen::Random random(options_.seed);
  random.shuffle(batches);
  in_parallel("Screening mutants", batches.size(), [&](std::size_t index) {
    if (!deadline.passed()) screen(batches[index], deadline);
  });

  std::vector<const Mutant*> rest;
  for (const std::vector<Mutant>& mutants : by_model) {
    for (const Mutant& mutant : mutants) {
      if (mutant.suspect.fate == Suspect::Fate::Killed) {
        result_.suspects.push_back(mutant.suspect);
      } else {
        rest.push_back(&mutant);
      }
    }
  }
  // If time runs out, every part of every solution has had its share.
  random.shuffle(rest);
  in_parallel("Trying mutants", rest.size(),
              [&](std::size_t index) { try_mutant(*rest[index], deadline); });
}

}  // namespace gavel

#include "judge/authoring/harden/mutants.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "generators/random.hpp"
#include "judge/authoring/harden/combined_mutants.hpp"

namespace gavel {
namespace {

/// A compiler's time grows faster than the functions that it is given.
constexpr std::size_t kMostCombined = 60;
/// A combined program is slower than a mutant alone, so it runs only tests as quick as this.
constexpr Duration kQuickTest = std::chrono::milliseconds(30);

struct Mutant {
  std::size_t original = 0;  ///< Which accepted solution it is made from.
  std::size_t file = 0;
  Mutation mutation;
  Suspect suspect;
};

std::optional<Dialect> dialect_of(const std::string& file_name) {
  const std::string extension = fs::path(file_name).extension().string();
  if (extension == ".py" || extension == ".py3") return Dialect::Python;
  for (const char* known : {".c", ".cc", ".cpp", ".cxx", ".c++", ".C", ".h", ".hpp"}) {
    if (extension == known) return Dialect::C;
  }
  return std::nullopt;
}

std::vector<Mutant> mutants_of(const Program& program, std::size_t original) {
  std::vector<Mutant> mutants;
  for (std::size_t file = 0; file < program.files.size(); ++file) {
    const std::string& file_name = program.files[file].name;
    const std::optional<Dialect> dialect = dialect_of(file_name);
    if (!dialect) continue;
    const std::string source = program.files[file].content.read();
    const std::string name = program.name + (program.files.size() > 1 ? "/" + file_name : "");
    for (Mutation& mutation : mutations_of(source, *dialect)) {
      const LineDiff diff = diff_of(source, mutation);
      mutants.push_back({original,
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

class MutantRunner {
 public:
  MutantRunner(HardenContext& context, const SolutionSet& accepted, SuspectRunner& suspects,
               Deadline deadline)
      : context_(context), accepted_(accepted.all()), suspects_(suspects), deadline_(deadline) {}

  MutantTally run() {
    std::vector<std::vector<Mutant>> by_original(accepted_.size());
    std::vector<std::vector<Mutant*>> batches;
    for (std::size_t index = 0; index < accepted_.size(); ++index) {
      const MeasuredSolution& solution = accepted_[index];
      codes_seen_.insert(solution.executable.key);
      if (solution.failed_test) continue;
      by_original[index] = mutants_of(*solution.program, index);
      std::ranges::move(batches_of(*solution.program, by_original[index]),
                        std::back_inserter(batches));
    }
    if (std::ranges::all_of(by_original, &std::vector<Mutant>::empty)) {
      context_.note("No mutants: they need an accepted solution in C, C++ or Python.");
    }

    gen::Random random(context_.options().seed);
    random.shuffle(batches);
    // Screening only counts the mutants that the tests kill. The holes are among the others.
    const Deadline screening(deadline_.left() / 2);
    context_.in_parallel("Screening mutants", batches.size(), [&](std::size_t index) {
      if (!screening.passed()) screen(batches[index]);
    });

    std::vector<const Mutant*> rest;
    for (const std::vector<Mutant>& mutants : by_original) {
      for (const Mutant& mutant : mutants) {
        if (mutant.suspect.fate == Suspect::Fate::Killed) {
          tally_.killed_in_screening.push_back(mutant.suspect);
        } else {
          rest.push_back(&mutant);
        }
      }
    }
    // If time runs out, every part of every solution has had its share.
    random.shuffle(rest);
    context_.in_parallel("Trying mutants", rest.size(),
                         [&](std::size_t index) { try_alone(*rest[index]); });
    return std::move(tally_);
  }

 private:
  /// Marks the mutants that the quick tests kill, at the price of one compilation for them all.
  void screen(const std::vector<Mutant*>& batch) {
    const std::size_t original = batch[0]->original;
    std::map<std::size_t, Mutation> mutations;
    for (const Mutant* mutant : batch) mutations.emplace(mutations.size(), mutant->mutation);
    const std::optional<Executable> combined =
        compile_combined(context_.grader(), *accepted_[original].program, mutations);
    if (!combined) return;

    RankedTests& tests = suspects_.tests();
    std::vector<bool> slow;
    for (const RankedTests::Entry& entry : tests.entries()) {
      slow.push_back(entry.usual_time > kQuickTest);
    }
    const auto run_as = [&](std::size_t number) {
      const Executable executable = as_mutant(*combined, number);
      TestedProgram program{&executable, original, slow, true};
      return tests.run(program, deadline_);
    };
    // Unmutated, it must pass, or its failures would say nothing.
    if (run_as(batch.size())) return;
    for (const auto& entry : mutations) {
      const std::optional<Rejection> rejection = run_as(entry.first);
      if (!rejection) continue;
      Suspect& suspect = batch[entry.first]->suspect;
      suspect.fate = Suspect::Fate::Killed;
      suspect.killer = tests.entries()[rejection->test].test.name;
    }
  }

  void try_alone(const Mutant& mutant) {
    const auto count = [&](std::size_t& counter) {
      const std::lock_guard lock(mutex_);
      ++counter;
    };
    const auto is_new_code = [&](const Executable& executable) {
      const std::lock_guard lock(mutex_);
      return codes_seen_.insert(executable.key).second;
    };
    if (deadline_.passed()) return count(tally_.not_tried);
    Program program = *accepted_[mutant.original].program;
    Blob& content = program.files[mutant.file].content;
    content = Blob::of_text(mutant.mutation.applied_to(content.read()));
    std::optional<Executable> executable =
        context_.grader().compile(program, Role::Owner).executable;
    if (!executable) return count(tally_.not_compiling);
    if (!is_new_code(*executable)) return count(tally_.same_code);
    if (suspects_.try_suspect(mutant.suspect, std::move(*executable), mutant.original, deadline_) ==
        nullptr) {
      count(tally_.not_tried);
    }
  }

  HardenContext& context_;
  const std::vector<MeasuredSolution>& accepted_;
  SuspectRunner& suspects_;
  Deadline deadline_;

  std::mutex mutex_;
  std::set<std::string> codes_seen_;
  MutantTally tally_;
};

}  // namespace

MutantTally try_mutants(HardenContext& context, const SolutionSet& accepted,
                        SuspectRunner& suspects, Deadline deadline) {
  context.grader().engine().toolchain.expect_many_compilations();
  return MutantRunner(context, accepted, suspects, deadline).run();
}

}  // namespace gavel

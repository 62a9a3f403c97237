#include "judge/authoring/harden/harden.hpp"

#include <algorithm>
#include <tuple>

#include "judge/authoring/harden/coverage_search.hpp"
#include "judge/authoring/harden/coverage_tests.hpp"
#include "judge/authoring/harden/holes.hpp"
#include "judge/authoring/harden/mutants.hpp"
#include "judge/authoring/harden/sanitizers.hpp"
#include "judge/authoring/harden/worst_cases.hpp"
#include "judge/search/hardened.hpp"

namespace gavel {
namespace {

/// Throws UserError if not even one small random input can be made and answered.
void require_usable_inputs(HardenContext& context) {
  constexpr std::uint64_t kTries = 200;
  gen::Random random(context.options().seed);
  for (std::uint64_t attempt = 0; attempt < kTries; ++attempt) {
    std::optional<Test> test = context.maker().fresh(random, 2 + random.between(0, 6));
    if (test && !context.referee().complete(*test)) return;
    if (context.is_out_of_time()) return;
  }
  // Edits to the problem's tests may be valid where no random input is.
  if (context.problem().input_spec && !context.problem().tests.empty()) {
    return context.note(
        "No small random input could be made and answered; `gavel stress` says why.");
  }
  throw UserError({context.problem().root.string()}, "no random input could be made and answered",
                  "run `gavel stress` on the problem, which says why");
}

/// The inputs that are fit to be tests. Checking them records the accepted solutions that fail.
std::vector<Test> vetted(HardenContext& context, NewTests& new_tests,
                         const std::vector<Test>& inputs, Deadline deadline) {
  std::vector<std::optional<Test>> results(inputs.size());
  context.in_parallel("Checking odd inputs", inputs.size(), [&](std::size_t index) {
    if (!deadline.passed()) results[index] = new_tests.vet(inputs[index]);
  });
  std::vector<Test> fit;
  for (std::optional<Test>& test : results) {
    if (test) fit.push_back(std::move(*test));
  }
  return fit;
}

void add_suspects(Hardening& report, const std::vector<Suspect>& suspects) {
  report.suspects.insert(report.suspects.end(), suspects.begin(), suspects.end());
  std::ranges::sort(report.suspects, {}, [](const Suspect& suspect) {
    return std::tie(suspect.kind, suspect.program, suspect.line, suspect.after);
  });
}

}  // namespace

Hardening harden(const PreparedGrader& grader, const HardenOptions& options) {
  HardenContext context(grader, options);
  const auto share = [&](double of_rest) { return context.share_of_rest(of_rest); };
  require_usable_inputs(context);
  SolutionSet accepted(context);
  accepted.measure(share(0.12));
  NewTests new_tests(context, accepted);
  InputPool pool(context, accepted, new_tests);

  // The problem's own wrong solutions come first: they are mistakes that somebody really made.
  SuspectRunner suspects(context, accepted, pool);
  suspects.try_programs(share(0.5));
  suspects.hunt_survivors(share(0.06));

  CoverageSearch search(context, accepted, suspects.survivors());
  search.search_small();
  search.search_large();
  const std::vector<Test> suspicious =
      vetted(context, new_tests, search.suspicious_inputs(), share(0.1));
  pool.add_promising(suspicious);

  const auto is_slow = [](const CompiledSuspect* survivor) { return survivor->too_slow; };
  WorstCaseSearch worst_cases(context, new_tests);
  const std::vector<Test> heaviest = worst_cases.search_all(
      accepted, suspects.survivors(), search.heavy_inputs(),
      share(std::ranges::any_of(suspects.survivors(), is_slow) ? 0.4 : 0.15));
  search.consider(heaviest);
  pool.add_promising(heaviest);
  if (search.corpus() != nullptr) pool.add_found(search.corpus()->found());
  suspects.hunt_survivors(share(0.35));
  close_holes(context, suspects.holes(), pool, new_tests, share(0.1));

  if (search.corpus() != nullptr) {
    propose_coverage_tests(context, *search.corpus(), new_tests, share(0.7));
  }
  const std::vector<UndefinedBehaviour> undefined =
      find_undefined_behaviour(context, accepted, new_tests.tests(), share(0.3));

  // Mutants come last, as a check of the old tests and the new.
  pool.add_promising(new_tests.tests());
  const MutantTally mutants = try_mutants(context, accepted, suspects, share(0.6));
  suspects.hunt_survivors(share(0.4));
  close_holes(context, suspects.holes(), pool, new_tests, share(0.3));
  const std::vector<Suspect> failing = failing_accepted(context, accepted, share(0.5));
  prove_holes(context, suspects.holes(), pool, new_tests, share(0.9));

  Hardening report = context.begin_report();
  report.inputs_searched = pool.random_inputs();
  search.add_to(report);
  for (const auto& some : {suspects.report(), mutants.killed_in_screening, failing}) {
    add_suspects(report, some);
  }
  report.undecided = suspects.undecided();
  report.not_compiling = mutants.not_compiling;
  report.same_code = mutants.same_code;
  report.not_tried = mutants.not_tried;
  report.worst_cases = worst_cases.report();
  report.undefined_behaviour = undefined;
  report.new_tests = new_tests.report();
  return report;
}

Hardening harden_against(const PreparedGrader& grader, const Program& solution, bool for_memory,
                         const HardenOptions& options) {
  HardenContext context(grader, options);
  const Compilation compilation = grader.compile(solution, Role::Owner);
  if (!compilation.executable) {
    throw UserError({solution.name}, "it does not compile:\n" + compilation.log, "mend it");
  }
  SolutionSet target(context, solution, *compilation.executable);
  target.measure(context.share_of_rest(0.3));
  // Whoever asks for this solution's worst case may well want a test that it fails.
  SolutionSet accepted(context);
  accepted.remove(*compilation.executable);
  accepted.measure(context.share_of_rest(0.1));
  NewTests new_tests(context, accepted);
  WorstCaseSearch worst_cases(context, new_tests);

  if (options.progress) options.progress("Looking for the worst case", 0, 0);
  std::vector<Test> starts;
  if (!for_memory) starts = worst_cases.costliest_inputs(solution, context.share_of_rest(0.25));
  // Without an input.yaml there is nothing to climb on, only the generators' inputs.
  constexpr int kGeneratedStarts = 50;
  const Deadline drawing = context.share_of_rest(0.1);
  gen::Random random(options.seed);
  for (int draw = 0; !context.problem().input_spec && draw < kGeneratedStarts; ++draw) {
    const auto test = drawing.passed() ? std::nullopt : context.maker().fresh(random, kFullSize);
    if (test && !context.referee().maker().validate(*test)) starts.push_back(*test);
  }
  worst_cases.propose(
      worst_cases.search(target.all()[0], for_memory, starts, context.share_of_rest(0.8)));

  Hardening report = context.begin_report();
  report.worst_cases = worst_cases.report();
  report.new_tests = new_tests.report();
  return report;
}

std::vector<Program> load_submissions(const Toolchain& toolchain, const fs::path& folder) {
  std::vector<Program> programs;
  std::error_code no_folder;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder, no_folder)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with('.') || entry.is_symlink() || !entry.is_regular_file()) continue;
    if (toolchain.language_of_file(name) == nullptr) continue;
    programs.push_back(
        {entry.path().lexically_relative(folder).string(), {{name, Blob::of_file(entry.path())}}});
  }
  if (programs.empty()) {
    throw UserError({folder.string()}, "found no source files here",
                    "name a folder that holds submissions; unpack an archive first");
  }
  std::ranges::sort(programs, {}, &Program::name);
  return programs;
}

void write_new_tests(const Problem& problem, Hardening& hardening) {
  for (NewTest& test : hardening.new_tests) {
    test.file = save_hardened(problem, {test.name, test.group, test.input.read()});
  }
}

bool is_sound(const Hardening& hardening) {
  const auto is_misjudged = [](const Suspect& suspect) {
    const bool survived = suspect.fate == Suspect::Fate::Survived;
    return suspect.kind == Suspect::Kind::Accepted ? !survived : suspect.must_fail && survived;
  };
  const auto is_alarming = [](const WorstCase& worst) {
    return worst.finding > WorstCase::Finding::LightTests;
  };
  return std::ranges::none_of(hardening.new_tests,
                              [](const NewTest& test) { return test.file.empty(); }) &&
         std::ranges::none_of(hardening.suspects, is_misjudged) &&
         std::ranges::none_of(hardening.worst_cases, is_alarming) && hardening.undecided.empty() &&
         hardening.undefined_behaviour.empty();
}

}  // namespace gavel

#include "judge/authoring/harden/harden.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "generators/random.hpp"
#include "generators/spec/plan.hpp"
#include "judge/authoring/harden/campaign.hpp"
#include "judge/search/hardened.hpp"

namespace gavel {
namespace {

/// The pool grows by this many inputs at a time; one in `kLargeEvery` is of full size.
constexpr std::size_t kPoolStep = 600;
constexpr std::size_t kLargeEvery = 12;
constexpr std::array<std::int64_t, kLargeEvery - 1> kPoolSizes = {4,  3, 6, 5,  8, 2,
                                                                  12, 4, 6, 30, 8};

}  // namespace

Campaign::Campaign(const Grader& grader, const HardenOptions& options)
    : problem_(grader.problem()),
      options_(options),
      referee_(grader),
      source_(referee_),
      jobs_(grader.engine().sandbox.jobs()),
      tests_(referee_, false),
      pool_(referee_, true) {}

Deadline Campaign::until(double share_of_budget) const { return turn_until(share_of_budget, 1); }

Deadline Campaign::turn_until(double share_of_budget, std::size_t waiting) const {
  const auto left = start_ + options_.budget * share_of_budget - std::chrono::steady_clock::now();
  const std::size_t turns = (waiting + jobs_ - 1) / jobs_;
  return Deadline(std::chrono::duration_cast<Duration>(left / std::max<std::size_t>(turns, 1)));
}

void Campaign::in_parallel(const char* stage, std::size_t count,
                           const std::function<void(std::size_t)>& work) {
  std::size_t done = 0;
  parallel_for(count, jobs_, [&](std::size_t index) {
    work(index);
    const std::lock_guard lock(mutex_);
    if (options_.progress) options_.progress(stage, ++done, count);
  });
}

void Campaign::note(std::string text) {
  const std::lock_guard lock(mutex_);
  result_.notes.push_back(std::move(text));
}

void Campaign::calibrate_tests() {
  std::vector<Gauntlet::Entry> entries(problem_.tests.size());
  in_parallel("Timing the tests", entries.size(), [&](std::size_t index) {
    entries[index] = tests_.calibrate(problem_.tests[index], models_);
  });
  for (Gauntlet::Entry& entry : entries) {
    result_.tests.push_back(entry.test.name);
    tests_.add(std::move(entry));
  }
}

void Campaign::grow_pool(Deadline deadline) {
  // Two in three large inputs come from the default plan, which has each shape and bound once.
  std::vector<spec::NamedRequest> plan;
  if (problem_.input_spec) plan = spec::default_plan(*problem_.input_spec);
  std::erase_if(plan, [](const spec::NamedRequest& test) { return test.request.settings.empty(); });
  std::ranges::reverse(plan);

  std::vector<std::optional<Gauntlet::Entry>> entries(kPoolStep);
  const std::uint64_t first_seed = gen::Random(options_.seed).next() + drawn_;
  in_parallel("Making inputs", kPoolStep, [&](std::size_t index) {
    if (deadline.passed() && index >= kLargeEvery - 1) return;
    const std::size_t turn = index % kLargeEvery;
    const std::size_t round = (drawn_ + index) / kLargeEvery;
    const bool large = turn == kPoolSizes.size();
    const bool planned = large && !plan.empty() && round % 3 != 2;
    Test test = source_.draw(first_seed + index, large ? kFullSize : kPoolSizes[turn], !planned);
    if (auto* request = std::get_if<spec::Request>(&test.recipe); request != nullptr && planned) {
      request->settings = plan[(round - round / 3) % plan.size()].request.settings;
    }
    if (referee_.complete(test)) return;
    entries[index] = pool_.calibrate(std::move(test), models_);
  });
  drawn_ += kPoolStep;
  for (std::optional<Gauntlet::Entry>& entry : entries) {
    if (!entry) continue;
    const std::string key = entry->test.group + "/" + entry->test.input->hash();
    if (inputs_seen_.insert(key).second) pool_.add(std::move(*entry));
  }
}

Hardening Campaign::finish() {
  for (Contender& contender : contenders_) {
    contender.suspect.inputs_tried = contender.runner.passed_count();
    result_.suspects.push_back(std::move(contender.suspect));
  }
  std::ranges::sort(result_.suspects, {}, [](const Suspect& suspect) {
    return std::tie(suspect.kind, suspect.program, suspect.line, suspect.after);
  });
  std::ranges::sort(result_.worst_cases, {}, [](const WorstCase& worst) {
    return std::tie(worst.program, worst.of_memory);
  });
  std::ranges::sort(result_.notes);
  result_.problem = problem_.id;
  result_.seed = options_.seed;
  result_.time_limit = referee_.time_limit();
  result_.memory_limit = problem_.limits.memory;
  result_.inputs_searched = pool_.entries().size();
  result_.elapsed = std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - start_);
  return std::move(result_);
}

Hardening Campaign::run() {
  referee_.grader().engine().toolchain.expect_many_compilations();
  compile_accepted();
  calibrate_tests();
  grow_pool(turn_until(1, 7 * jobs_));
  if (pool_.entries().empty()) {
    throw UserError({problem_.root.string()}, "no random input could be made and answered",
                    "run `gavel stress` on the problem, which says why");
  }
  try_programs();
  climb_all();
  try_mutants();
  hunt_survivors();
  judge_accepted();
  cover_holes();
  add_spare_tests();
  prove_holes();
  return finish();
}

Hardening harden(const Grader& grader, const HardenOptions& options) {
  return Campaign(grader, options).run();
}

Hardening harden_against(const Grader& grader, const Program& solution, bool for_memory,
                         const HardenOptions& options) {
  return Campaign(grader, options).run_worst_case(solution, for_memory);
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
  const auto is_wrongly_accepted = [](const Suspect& suspect) {
    return suspect.kind == Suspect::Kind::Accepted && suspect.fate != Suspect::Fate::Survived;
  };
  const auto is_alarming = [](const WorstCase& worst) {
    return worst.finding > WorstCase::Finding::LightTests;
  };
  return std::ranges::none_of(hardening.new_tests,
                              [](const NewTest& test) { return test.file.empty(); }) &&
         std::ranges::none_of(hardening.suspects, is_wrongly_accepted) &&
         std::ranges::none_of(hardening.worst_cases, is_alarming);
}

}  // namespace gavel

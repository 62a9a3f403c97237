#include "judge/cli/shared_flags.hpp"

#include <limits>

#include <fmt/format.h>

#include "judge/base/hash.hpp"
#include "judge/grading/doctor.hpp"

namespace gavel {

void print_warning(const Diagnostic& warning) { fmt::print(stderr, "{}\n", to_string(warning)); }

void require_inputs(const Problem& problem) {
  if (!problem.coursework.unit_tests) return;
  throw UserError({problem.root.string()}, "this problem has unit tests, and so no inputs",
                  "Use `gavel grade`, `batch` or `verify`.");
}

void warn_before_judging(const Problem& problem) {
  for (const Diagnostic& warning : warnings_for_judging(problem)) print_warning(warning);
  if (const auto warning = stack_limit_warning(problem.limits.memory)) print_warning(*warning);
}

void EngineFlags::declare(Arguments& arguments) {
  arguments.integer("-j,--jobs", "N", jobs_, 1, 4096, "Runs at once; by default one per core");
  arguments.flag("--no-sandbox", no_sandbox_,
                 "Keep the limits but isolate nothing: only for "
                 "programs that you trust");
}

std::unique_ptr<Engine> EngineFlags::start() const {
  SandboxOptions options = SandboxOptions::from_environment();
  if (jobs_) options.jobs = static_cast<int>(*jobs_);
  if (no_sandbox_) options.isolation = Isolation::None;
  options.on_fallback = [](const Protections& protections) {
    fmt::print(stderr, "gavel: no namespaces here, so programs run under {}; see 'gavel doctor'\n",
               to_string(protections));
  };
  return std::make_unique<Engine>(std::move(options));
}

void ProblemFlags::declare(Arguments& arguments) {
  arguments.real("--time-limit", "SECONDS", time_limit_, 0.001, 3600,
                 "CPU time per test, in place of the problem's");
  arguments.integer("--memory-limit", "MIB", memory_limit_, 1, 1 << 20,
                    "Memory, in place of the problem's");
  arguments.option("--checker", "CHECKER", options_.checker,
                   "A checker's source, or arguments for the built-in comparison");
  arguments.option("--input-file", "NAME", options_.input_file,
                   "The file that a submission reads in place of stdin");
  arguments.option("--output-file", "NAME", options_.output_file,
                   "The file that a submission writes in place of stdout");
}

LoadOptions ProblemFlags::options() const {
  LoadOptions options = options_;
  if (time_limit_) options.time_limit = from_seconds(*time_limit_);
  if (memory_limit_) options.memory_limit = *memory_limit_ * kMiB;
  return options;
}

std::vector<std::string> ProblemFlags::words() const {
  std::vector<std::string> words;
  auto add = [&](const char* flag, const std::string& value) {
    if (!value.empty()) words.insert(words.end(), {flag, value});
  };
  add("--time-limit", time_limit_ ? fmt::format("{}", *time_limit_) : "");
  add("--memory-limit", memory_limit_ ? std::to_string(*memory_limit_) : "");
  add("--checker", options_.checker);
  add("--input-file", options_.input_file);
  add("--output-file", options_.output_file);
  return words;
}

void SearchFlags::declare(Arguments& arguments) {
  arguments.integer("--seed", "N", seed_, 0, std::numeric_limits<std::int64_t>::max(),
                    "Repeat the search that had this seed");
  arguments.real("--budget", "SECONDS", budget_, 0.001, 1e6, "How long to search");
}

std::uint64_t SearchFlags::seed() const {
  static const std::uint64_t fresh = fresh_seed() % 1'000'000'000;
  return seed_ ? *seed_ : fresh;
}

Duration SearchFlags::budget(Duration otherwise) const {
  return budget_ ? from_seconds(*budget_) : otherwise;
}

}  // namespace gavel

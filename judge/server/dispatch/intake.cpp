#include "judge/server/dispatch/intake.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "judge/base/hash.hpp"
#include "judge/worker/manifest.hpp"

namespace gavel {
namespace {

/// A program with its own scripts, or a ready one, needs no entry of languages.yaml.
void add_language_of(const Program& program, const Toolchain& toolchain,
                     std::vector<std::string>& ids) {
  try {
    const std::string& id = toolchain.language_of(program, Role::Jury).id;
    if (std::ranges::count(toolchain.languages(), id, &Language::id) > 0) ids.push_back(id);
  } catch (const LanguageError&) {
    return;
  }
}

std::string digest_of(const Job& job) {
  Hash hash;
  hash.field(job.problem_version).field(job.program.language).field(job.program.entry_point);
  return add_files(hash, job.program.files).finish().substr(0, 16);
}

}  // namespace

Blob stored_blob(Ledger& ledger, const std::string& hash) {
  std::optional<Blob> blob = ledger.find_blob(hash);
  if (!blob) throw HostError(fmt::format("the server has no file with the hash {}", hash));
  return std::move(*blob);
}

std::string judging_job_prefix(std::int64_t judging_id) {
  return fmt::format("judging-{}-", judging_id);
}

Intake::JuryLanguages Intake::read_jury_languages(const std::string& version) {
  Problem problem;
  try {
    problem = load_manifest(version, [&](const auto& hash) { return stored_blob(ledger_, hash); });
  } catch (const std::runtime_error&) {
    return {};  // A worker meets the same fault, and its report ends the job as JE.
  }
  JuryLanguages ids;
  for (const JuryProgram& checker : problem.checkers) {
    add_language_of(checker.program, toolchain_, ids.judging);
  }
  if (problem.interactor) add_language_of(problem.interactor->program, toolchain_, ids.judging);
  if (problem.grader) add_language_of(*problem.grader, toolchain_, ids.judging);

  ids.searching = ids.judging;
  if (problem.reference) add_language_of(*problem.reference, toolchain_, ids.searching);
  for (const Test& test : problem.tests) {
    const auto* call = std::get_if<GeneratorCall>(&test.recipe);
    if (call == nullptr || !problem.generators.contains(call->generator)) continue;
    add_language_of(problem.generators.at(call->generator), toolchain_, ids.searching);
  }
  return ids;
}

std::vector<std::string> Intake::needs_of(const Job& job) {
  const std::lock_guard lock(mutex_);
  const auto [entry, unknown] = by_version_.try_emplace(job.problem_version);
  if (unknown) entry->second = read_jury_languages(job.problem_version);
  const auto& jury = job.kind == JobKind::Search ? entry->second.searching : entry->second.judging;
  std::set<std::string> ids(jury.begin(), jury.end());
  ids.insert(job.program.language);
  return {ids.begin(), ids.end()};
}

Ticket Intake::of_judging(OpenJudging judging) {
  Job job{.problem_version = std::move(judging.problem_version),
          .program = std::move(judging.program)};
  // After a backup is restored, a number may come to mean another judging. The digest keeps a
  // worker's old result from being taken for that one's.
  return {.id = judging_job_prefix(judging.id) + digest_of(job),
          .job = job,
          .owner = std::move(judging.owner),
          .needs = needs_of(job),
          .judging_id = judging.id,
          .submission_id = judging.submission_id,
          .rejudge = judging.rejudge,
          .tries = judging.tries,
          .last_fault = judging.tries > 0 ? "the server stopped while it was being judged" : ""};
}

Ticket Intake::of_job(Job job, std::string owner) {
  std::vector<std::string> needs = needs_of(job);
  return {.id = fmt::format("{}-{}", name_of(job.kind), random_hex(12)),
          .job = std::move(job),
          .owner = std::move(owner),
          .needs = std::move(needs)};
}

}  // namespace gavel

#include "judge/server/dispatch/job_needs.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/running/answer_files.hpp"
#include "judge/worker/manifest.hpp"

namespace gavel {
namespace {

/// A program with its own scripts, or a ready one, needs no entry of languages.yaml.
void add_language_of(const Program& program, const Toolchain& toolchain,
                     std::set<std::string>& ids) {
  try {
    const std::string& id = toolchain.language_of(program, Role::Jury).id;
    if (std::ranges::count(toolchain.languages(), id, &Language::id) > 0) ids.insert(id);
  } catch (const LanguageError&) {
    return;
  }
}

}  // namespace

Blob stored_blob(JudgingStore& store, const std::string& hash) {
  if (std::optional<Blob> blob = store.find_blob(hash)) return std::move(*blob);
  throw HostError(
      fmt::format("the server's file blobs/{}/{} is damaged or missing. To restore it, restart the "
                  "server, upload the problem again, or copy the file from a backup",
                  hash.substr(0, 2), hash));
}

const JobNeeds::ProblemNeeds& JobNeeds::of_problem(const std::string& version) {
  const std::lock_guard lock(mutex_);
  if (const auto known = by_version_.find(version); known != by_version_.end()) {
    return known->second;
  }
  ProblemNeeds needs;
  // A submission's request waits for this, so the tests are not read.
  const PreparedProblem prepared = load_manifest(version, [&](const std::string& hash) {
    needs.hashes.insert(hash);
    return Blob::deferred([this, hash] { return stored_blob(store_, hash); });
  });
  const Problem& problem = prepared.problem();
  for (const JuryProgram& checker : problem.checkers) {
    add_language_of(checker.program, toolchain_, needs.to_judge);
  }
  if (problem.interactor) add_language_of(problem.interactor->program, toolchain_, needs.to_judge);
  if (problem.grader) add_language_of(*problem.grader, toolchain_, needs.to_judge);

  needs.to_search = needs.to_judge;
  if (problem.reference) add_language_of(*problem.reference, toolchain_, needs.to_search);
  for (const Test& test : problem.tests) {
    const auto* call = std::get_if<GeneratorCall>(&test.recipe);
    if (call == nullptr || !problem.generators.contains(call->generator)) continue;
    add_language_of(problem.generators.at(call->generator), toolchain_, needs.to_search);
  }
  return by_version_[version] = std::move(needs);
}

std::vector<std::string> JobNeeds::languages(const Job& job) {
  if (job.api_run) return {job.program.language};
  try {
    const ProblemNeeds& needs = of_problem(job.problem_version);
    std::set<std::string> ids = job.kind == JobKind::Search ? needs.to_search : needs.to_judge;
    if (job.program.language != kAnswersLanguage) ids.insert(job.program.language);
    return {ids.begin(), ids.end()};
  } catch (const std::runtime_error&) {
    // Its worker meets the same fault, and ends the job as JE.
    if (job.program.language == kAnswersLanguage) return {};
    return {job.program.language};
  }
}

std::string JobNeeds::damage(const Job& job) {
  if (job.api_run) return "";
  try {
    for (const auto& hash : of_problem(job.problem_version).hashes) stored_blob(store_, hash);
    for (const NamedBlob& file : job.program.files) {
      // A trial's source is only in memory.
      if (!file.content.path().empty()) stored_blob(store_, file.content.hash());
    }
    return "";
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

}  // namespace gavel

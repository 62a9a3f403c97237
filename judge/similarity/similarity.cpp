#include "judge/similarity/similarity.hpp"

#include <algorithm>

#include "judge/similarity/evidence.hpp"

namespace gavel {
namespace {

/// No further pair is shown once those before it have this many tokens, which bounds the time.
constexpr std::size_t kShownTokenLimit = 2'000'000;

/// The pairs to collect evidence for; see `Similarity::evidence`.
std::vector<SimilarPair> pairs_to_show(const Similarity& found) {
  std::vector<std::size_t> group;
  for (const ComparedProgram& program : found.programs) group.push_back(program.same_as);
  std::vector<bool> equals_shown(group.size());
  std::vector<SimilarPair> shown;
  std::size_t tokens = 0;
  for (const SimilarPair& pair : found.pairs) {
    if (shown.size() == kShownPairLimit || tokens > kShownTokenLimit || pair.score == 0) break;
    const std::size_t original = found.programs[pair.a].same_as;
    const std::size_t joined = group[pair.b];
    const std::size_t kept = group[pair.a];
    if (original == found.programs[pair.b].same_as && !equals_shown[original]) {
      equals_shown[original] = true;
    } else if (joined == kept) {
      continue;
    }
    std::ranges::replace(group, joined, kept);
    shown.push_back(pair);
    tokens += found.programs[pair.a].tokens + found.programs[pair.b].tokens;
  }
  return shown;
}

}  // namespace

Similarity compare_programs(const std::vector<Program>& programs,
                            const std::vector<NamedBlob>& starter, int jobs) {
  const similarity::CodeReader reader(starter);
  const similarity::Ranking ranking(programs, reader, jobs);
  Similarity found{ranking.programs()};
  ranking.rank(found);
  // The few programs that are shown are read again, so that the class's tokens need not be kept.
  for (const SimilarPair& pair : pairs_to_show(found)) {
    PairEvidence evidence = similarity::collect_evidence(
        pair, reader.read(programs[pair.a].files), reader.read(programs[pair.b].files), ranking);
    if (!evidence.passages.empty()) found.evidence.push_back(std::move(evidence));
  }
  return found;
}

std::vector<NamedBlob> starter_code_of(const Problem& problem) {
  std::vector<NamedBlob> files = problem.attachments;
  const auto add = [&](const std::vector<NamedBlob>& more) {
    files.insert(files.end(), more.begin(), more.end());
  };
  for (const auto& [language, included] : problem.included_files) add(included);
  if (problem.coursework.unit_tests) add(problem.coursework.unit_tests->files);
  return files;
}

}  // namespace gavel

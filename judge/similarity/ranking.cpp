#include "judge/similarity/ranking.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <tuple>
#include <unordered_map>

#include "judge/base/parallel.hpp"

// docs/similarity.md explains the score, and says on which data its constants were chosen.

namespace gavel::similarity {
namespace {

/// Of a class with more source than this, only a sample of the features is compared.
constexpr Bytes kUnsampledClassSize = 16 * kMiB;
/// In tokens. Runs count for little in programs much shorter than this, where moving one statement
/// breaks most of them, and for nearly all in longer ones, which all use much the same words.
constexpr double kMiddleLength = 300;
constexpr double kLeastShareOfRuns = 0.15;
/// Stands for the overlap of programs that share no run, so that their words still rank them.
constexpr double kLeastRunOverlap = 0.001;
constexpr double kShareOfSpellings = 0.05;
/// Programs with fewer tokens are alike by nature, and their score shrinks with their length.
constexpr double kTinyLength = 40;
/// The most that a score loses because many other programs equal one of the pair.
constexpr double kLossInLargeGroup = 0.2;

std::uint64_t run_hash(std::span<const CodeToken> tokens, std::size_t start) {
  std::uint64_t hash = 0;
  for (const CodeToken& token : tokens.subspan(start, kRunLength)) {
    hash = hash_step(hash, token.shape());
  }
  return hash;
}

/// A run that occurs again is a further feature, so that both programs must repeat it to share it.
Features run_features(std::span<const CodeToken> tokens, std::uint64_t sample) {
  Features runs;
  for (std::size_t start = 0; start + kRunLength <= tokens.size(); ++start) {
    if (tokens[start].file != tokens[start + kRunLength - 1].file) continue;
    runs.push_back(run_hash(tokens, start));
  }
  std::ranges::sort(runs);
  Features features;
  for (std::size_t at = 0, first = 0; at < runs.size(); ++at) {
    if (runs[at] != runs[first]) first = at;
    const std::uint64_t feature = at == first ? runs[at] : hash_step(runs[at], at - first);
    if (feature % sample == 0) features.push_back(feature);
  }
  return features;
}

Features token_features(std::span<const CodeToken> tokens, std::uint64_t sample, auto value) {
  Features features;
  for (const CodeToken& token : tokens) features.push_back(std::invoke(value, token));
  std::ranges::sort(features);
  features.erase(std::ranges::unique(features).begin(), features.end());
  // Only a vocabulary that no ordinary program has is large enough to need sampling.
  constexpr std::size_t kLargeVocabulary = 4096;
  if (features.size() > kLargeVocabulary) {
    std::erase_if(features, [&](std::uint64_t feature) { return feature % sample != 0; });
  }
  return {features.begin(), features.end()};
}

/// One feature in how many is compared.
std::uint64_t sample_rate(const std::vector<Program>& programs) {
  Bytes total = 0;
  for (const Program& program : programs) {
    Bytes size = 0;
    for (const NamedBlob& file : program.files) size += file.content.size();
    total += std::min(size, kComparedSourceLimit);
  }
  return 1 + total / kUnsampledClassSize;
}

bool ranks_higher(const SimilarPair& one, const SimilarPair& other) {
  return std::tie(other.score, one.a, one.b) < std::tie(one.score, other.a, other.b);
}

void keep_highest(std::vector<SimilarPair>& pairs) {
  if (pairs.size() <= kListedPairLimit) return;
  std::ranges::nth_element(pairs, pairs.begin() + kListedPairLimit, ranks_higher);
  pairs.resize(kListedPairLimit);
}

}  // namespace

Ranking::Ranking(const std::vector<Program>& programs, const CodeReader& reader, int jobs)
    : jobs_(jobs), programs_(programs.size()), group_sizes_(programs.size()) {
  const std::size_t count = programs.size();
  const std::uint64_t sample = sample_rate(programs);
  std::vector<Features> runs(count);
  std::vector<Features> words(count);
  std::vector<Features> spellings(count);
  std::vector<std::uint64_t> identities(count);
  parallel_for(count, jobs, [&](std::size_t index) {
    const Code code = reader.read(programs[index].files);
    programs_[index] = {programs[index].name, code.tokens.size(), index, code.cut};
    runs[index] = run_features(code.tokens, sample);
    words[index] = token_features(code.tokens, sample, &CodeToken::without_name);
    spellings[index] = token_features(code.tokens, sample, &CodeToken::text);
    for (const CodeToken& token : code.tokens) {
      identities[index] = hash_step(identities[index], token.without_name());
    }
  });

  std::unordered_map<std::uint64_t, std::size_t> first_with;
  std::vector<bool> is_repeat(count);
  for (std::size_t index = 0; index < count; ++index) {
    ComparedProgram& program = programs_[index];
    if (program.tokens > 0) {
      program.same_as = first_with.emplace(identities[index], index).first->second;
    }
    is_repeat[index] = program.same_as != index || program.tokens == 0;
    ++group_sizes_[program.same_as];
  }
  runs_.emplace(std::move(runs), is_repeat);
  words_.emplace(std::move(words), is_repeat);
  spellings_.emplace(std::move(spellings), is_repeat);
}

std::vector<SimilarPair> Ranking::pairs_after(std::size_t program) const {
  const std::vector<double> runs = runs_->overlaps_after(program);
  const std::vector<double> words = words_->overlaps_after(program);
  const std::vector<double> spellings = spellings_->overlaps_after(program);
  const ComparedProgram& a = programs_[program];
  std::vector<SimilarPair> pairs;
  for (std::size_t other = program + 1; other < programs_.size(); ++other) {
    const ComparedProgram& b = programs_[other];
    const double area = static_cast<double>(a.tokens) * static_cast<double>(b.tokens);
    const double share_of_runs =
        std::lerp(kLeastShareOfRuns, 1.0, area / (area + kMiddleLength * kMiddleLength));
    const auto equals = static_cast<double>(
        group_sizes_[a.same_as] + (a.same_as == b.same_as ? 0 : group_sizes_[b.same_as]) - 2);
    const double mean = std::pow(std::lerp(kLeastRunOverlap, 1.0, runs[other]), share_of_runs) *
                        std::pow(words[other], 1 - share_of_runs);
    // Unrelated programs share far more words than runs. The power gives short ones the low scores
    // that long ones have.
    const double score =
        std::pow(mean, 2 - share_of_runs) *
        std::lerp(1 - kShareOfSpellings, 1.0, spellings[other]) *
        std::min(1.0, static_cast<double>(std::min(a.tokens, b.tokens)) / kTinyLength) *
        (1 - kLossInLargeGroup * equals / (equals + 10));
    pairs.push_back({program, other, std::round(score * 1e6) / 1e6});
  }
  return pairs;
}

void Ranking::rank(Similarity& similarity) const {
  std::mutex mutex;
  std::vector<double> closest(programs_.size());
  parallel_for(programs_.size(), jobs_, [&](std::size_t program) {
    const std::vector<SimilarPair> pairs = pairs_after(program);
    const std::lock_guard lock(mutex);
    for (const SimilarPair& pair : pairs) {
      for (const std::size_t one : {pair.a, pair.b}) {
        closest[one] = std::max(closest[one], pair.score);
      }
    }
    similarity.pairs.insert(similarity.pairs.end(), pairs.begin(), pairs.end());
    if (similarity.pairs.size() > 2 * kListedPairLimit) keep_highest(similarity.pairs);
  });
  keep_highest(similarity.pairs);
  std::ranges::sort(similarity.pairs, ranks_higher);
  std::ranges::sort(closest);
  if (closest.size() >= kClassSizeForRarity) similarity.usual_score = closest[closest.size() / 2];
}

std::size_t Ranking::holders_of_passage(std::span<const CodeToken> tokens) const {
  std::size_t fewest = 0;
  for (std::size_t start = 0; start + kRunLength <= tokens.size(); ++start) {
    const std::size_t holders = runs_->holders(run_hash(tokens, start));
    if (holders > 1 && (fewest == 0 || holders < fewest)) fewest = holders;
  }
  return fewest;
}

std::size_t Ranking::holders_of_spelling(const CodeToken& token) const {
  return spellings_->holders(token.text);
}

}  // namespace gavel::similarity

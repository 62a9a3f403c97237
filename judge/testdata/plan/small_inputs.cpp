#include "judge/testdata/plan/small_inputs.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "generators/random.hpp"
#include "generators/spec/cases.hpp"
#include "generators/spec/mutate.hpp"
#include "generators/spec/resize.hpp"
#include "judge/base/text.hpp"
#include "judge/testdata/plan/selection.hpp"

namespace gavel {
namespace {

using Proposals = std::vector<CandidatePool::Proposal>;

constexpr std::size_t kFirstRound = 36;
constexpr int kRoundsWithSlowValidator = 3;
/// No round is started that would take the reference longer than this.
constexpr Duration kLongestRound = std::chrono::seconds(40);
constexpr std::array<std::int64_t, 18> kDrawnSizes = {3, 4, 6,  2, 10, 5, 4,  30, 8,
                                                      3, 5, 15, 6, 7,  4, 12, 20, 100};

std::vector<Candidate*> editable_in(CandidatePool& pool) {
  std::vector<Candidate*> editable;
  for (Candidate& candidate : pool.all()) {
    if (candidate.test.input->size() <= kLongestEditedInput) editable.push_back(&candidate);
  }
  return editable;
}

std::optional<std::string> if_short(std::optional<std::string> text) {
  return text && text->size() <= kLongestEditedInput ? std::move(text) : std::nullopt;
}

void add_drawn(CandidatePool& pool, const spec::Candidates& requests, gen::Random& random,
               std::size_t count) {
  Proposals proposals;
  for (std::size_t index = 0; index < count; ++index) {
    const std::int64_t size = kDrawnSizes[index % kDrawnSizes.size()];
    proposals.emplace_back(requests.with_one_case(requests.varied(random.next(), size)));
  }
  pool.add(proposals);
}

/// Of several test cases only one is kept, so that the answer's traits are those of one case.
std::optional<std::string> edited(const CandidatePool& pool, const Candidate& parent,
                                  std::uint64_t seed) {
  const std::optional<std::string> text =
      if_short(spec::mutate(pool.input_spec(), parent.test.input->read(), seed, pool.group()));
  if (!text) return std::nullopt;
  const std::vector<std::string> cases = spec::split_cases(pool.input_spec(), *text, pool.group());
  return cases.empty() ? *text : cases[seed % cases.size()];
}

/// Edits the candidates with the rarest traits.
void add_edited(CandidatePool& pool, gen::Random& random, std::size_t count) {
  constexpr std::size_t kEditsOfEach = 4;
  const std::vector<Candidate*> parents = Selection(editable_in(pool)).pick(count / kEditsOfEach);
  Proposals proposals;
  for (std::size_t index = 0; !parents.empty() && index < count; ++index) {
    const Candidate* parent = parents[index % parents.size()];
    proposals.emplace_back(
        [&pool, parent, seed = random.next()] { return edited(pool, *parent, seed); });
  }
  pool.add(proposals);
}

/// Infinite if the kinds differ.
double answer_distance(const Candidate& one, const Candidate& other) {
  if (one.answer.kind != other.answer.kind) return HUGE_VAL;
  return std::abs(one.answer.first_number.value_or(0) - other.answer.first_number.value_or(0));
}

using Pair = std::pair<Candidate*, Candidate*>;

/// Pairs of inputs of the same sizes whose answers differ, in kind where that can be had.
std::vector<Pair> differing_pairs(CandidatePool& pool, gen::Random& random, std::size_t count) {
  constexpr std::size_t kTriesForPartner = 12;
  const std::vector<Candidate*> editable = editable_in(pool);
  const auto words_in = [](const Candidate* candidate) {
    return split_words(candidate->test.input->read()).size();
  };
  std::map<std::size_t, std::vector<Candidate*>> by_words;
  for (Candidate* candidate : editable) by_words[words_in(candidate)].push_back(candidate);

  std::vector<Pair> pairs;
  for (Candidate* one : Selection(editable).pick(4 * count)) {
    Candidate* partner = nullptr;
    for (std::size_t attempt = 0; attempt < kTriesForPartner; ++attempt) {
      Candidate* other = random.pick(by_words[words_in(one)]);
      const double distance = answer_distance(*one, *other);
      if (distance == 0 || (partner != nullptr && distance != HUGE_VAL)) continue;
      if (spec::halfway(pool.input_spec(), one->test.input->read(), other->test.input->read(),
                        pool.group())) {
        partner = other;
      }
    }
    if (partner != nullptr) pairs.emplace_back(one, partner);
  }
  std::ranges::stable_partition(pairs, [](const Pair& pair) {
    return answer_distance(*pair.first, *pair.second) == HUGE_VAL;
  });
  pairs.resize(std::min(pairs.size(), count));
  return pairs;
}

/// Halves the way between the two inputs of each pair, and keeps the half in which the answer
/// changes more. What remains are neighbours on the two sides of a case distinction.
void add_near_misses(CandidatePool& pool, std::vector<Pair> pairs) {
  constexpr int kMostHalvings = 70;
  for (int step = 0; step < kMostHalvings && !pairs.empty(); ++step) {
    Proposals proposals;
    for (const Pair& pair : pairs) {
      proposals.emplace_back([&pool, pair] {
        return if_short(spec::halfway(pool.input_spec(), pair.first->test.input->read(),
                                      pair.second->test.input->read(), pool.group()));
      });
    }
    const std::vector<CandidatePool::Outcome> middles = pool.add(proposals);
    std::vector<Pair> open;
    for (std::size_t index = 0; index < pairs.size(); ++index) {
      const auto [one, other] = pairs[index];
      Candidate* middle = middles[index].candidate;
      if (middle == nullptr) {
        one->is_near_miss = other->is_near_miss = true;
      } else {
        const bool is_before = answer_distance(*one, *middle) >= answer_distance(*middle, *other);
        open.push_back(is_before ? Pair(one, middle) : Pair(middle, other));
      }
    }
    pairs = std::move(open);
  }
}

}  // namespace

bool add_small_inputs(CandidatePool& pool, const spec::Candidates& requests, int rounds,
                      const Progress& progress) {
  gen::Random random(gen::seed_of("small inputs"));
  std::size_t count = kFirstRound;
  Duration last_round{};
  for (int round = 0; round < rounds; ++round, count *= 4) {
    if (round == kRoundsWithSlowValidator && pool.validates_slowly()) break;
    if (4 * last_round > kLongestRound) return false;
    if (progress) progress("Trying small inputs", round, rounds);
    const Duration before = pool.reference_time();
    add_drawn(pool, requests, random, count / 2);
    for (int generation = 0; generation < 3; ++generation) add_edited(pool, random, count / 9);
    last_round = pool.reference_time() - before;
  }
  add_near_misses(pool, differing_pairs(pool, random, std::min<std::size_t>(count / 250 + 2, 24)));
  return true;
}

}  // namespace gavel

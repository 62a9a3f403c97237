#include "judge/testdata/plan/selection.hpp"

#include <algorithm>
#include <bit>

namespace gavel {
namespace {

/// A feature with more values than this shares its weight among them. Otherwise answers that are
/// all different, such as strings, would crowd out everything else.
constexpr std::int64_t kValuesOfFullWeight = 16;
constexpr std::int64_t kWeightScale = 10'000;

std::vector<Trait> all_traits_of(const Candidate& candidate) {
  const std::string& kind = candidate.answer.kind;
  const auto size = std::to_string(std::bit_width(candidate.test.input->size()));
  std::vector<Trait> traits = candidate.answer.traits;
  traits.push_back({"kind", kind, 60});
  traits.push_back({"size", size + " " + kind, 40});
  if (candidate.is_near_miss) traits.push_back({"near miss", kind, 60});
  if (const spec::Request* request = candidate.request()) {
    for (const auto& [name, value] : request->settings) {
      // A range is a size, which has its own trait.
      if (value.starts_with("..") || traits.size() > 24) continue;
      traits.push_back({"setting " + name, value, 3});
    }
  }
  return traits;
}

}  // namespace

Selection::Selection(std::vector<Candidate*> candidates)
    : candidates_(std::move(candidates)), is_picked_(candidates_.size()) {
  std::map<std::string, std::map<std::string, std::size_t>> indices;
  for (const Candidate* candidate : candidates_) {
    std::vector<std::size_t>& own = traits_of_.emplace_back();
    for (const Trait& trait : all_traits_of(*candidate)) {
      const auto [entry, is_new] = indices[trait.feature].try_emplace(trait.value, weights_.size());
      if (is_new) weights_.push_back(trait.weight * kWeightScale);
      own.push_back(entry->second);
    }
  }
  for (const auto& [feature, values] : indices) {
    const std::int64_t shares = std::max<std::int64_t>(std::ssize(values), kValuesOfFullWeight);
    for (const auto& [value, index] : values) {
      weights_[index] = weights_[index] * kValuesOfFullWeight / shares;
    }
  }
  times_picked_.resize(weights_.size());
}

void Selection::take(std::size_t index) {
  is_picked_[index] = true;
  for (const std::size_t trait : traits_of_[index]) ++times_picked_[trait];
}

void Selection::count_as_picked(const Candidate* candidate) {
  const auto found = std::ranges::find(candidates_, candidate);
  if (found != candidates_.end()) take(found - candidates_.begin());
}

std::vector<Candidate*> Selection::pick(std::size_t count) {
  std::vector<Candidate*> picked;
  while (picked.size() < count) {
    std::optional<std::size_t> best;
    std::int64_t best_gain = -1;
    for (std::size_t index = 0; index < candidates_.size(); ++index) {
      if (is_picked_[index]) continue;
      std::int64_t gain = 0;
      for (const std::size_t trait : traits_of_[index]) {
        gain += weights_[trait] / (1 + 2 * times_picked_[trait]);
      }
      if (gain > best_gain) std::tie(best, best_gain) = std::pair(index, gain);
    }
    if (!best) break;
    take(*best);
    picked.push_back(candidates_[*best]);
  }
  return picked;
}

}  // namespace gavel

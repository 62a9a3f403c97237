#include "judge/coverage/test_choice.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <queue>

namespace gavel {
namespace {

/// By `Feature::Kind`. A program has hundreds of details, and an answer only a few traits.
constexpr std::array kFeatureWeights = {1.0, 1.0, 2.0, 4.0, 1.0, 1.0, 30.0};
constexpr double kEssentialWorth = 200;
/// A feature that this many tests have is worth nothing more.
constexpr std::uint8_t kAmpleTests = 8;
/// How often worths are brought up to date in one `choose`, which bounds its time.
constexpr std::size_t kMostAppraisals = 40'000;

}  // namespace

TestChoice::TestChoice(const Corpus& corpus) : corpus_(corpus) {
  for (const ObservationPtr& test : corpus.present()) take(test);
}

double TestChoice::gain_in(const Measure& measure) const {
  constexpr double kLeastRatio = 1.25;
  constexpr double kMostDoublings = 3;
  const auto highest = highest_.find(measure.key);
  const double ratio =
      (measure.value + 1.0) / (highest == highest_.end() ? 1 : highest->second + 1);
  return ratio < kLeastRatio ? 0 : measure.weight * std::min(std::log2(ratio), kMostDoublings);
}

double TestChoice::worth_of(const Observation& observation) const {
  double worth = 0;
  if (observation.size > SizeClass::Medium) {
    for (const Measure& measure : observation.behaviour.measures) worth += 5 * gain_in(measure);
  }
  bool has_news = worth > 0;
  for (const Feature feature : observation.behaviour.features) {
    const int tests = tests_with_[feature.slot];
    if (tests >= kAmpleTests) continue;
    has_news = has_news || tests == 0;
    if (tests == 0 && feature.is_essential()) worth += kEssentialWorth;
    worth += kFeatureWeights[static_cast<int>(feature.kind)] * corpus_.rarity(feature) /
             ((1 + tests) * (1 + tests));
  }
  // An input between the sizes stops no slow solution, and hides small mistakes.
  if (observation.size == SizeClass::Large) worth /= 4;
  const double cost = 1 + static_cast<double>(observation.test.input->size()) / (4 * kMiB) +
                      (observation.is_small() ? to_seconds(observation.cpu) : 0);
  return has_news ? worth / cost : 0;
}

ChosenInput TestChoice::take(const ObservationPtr& observation) {
  ChosenInput chosen{observation};
  for (const Feature feature : observation->behaviour.features) {
    std::uint8_t& tests = tests_with_[feature.slot];
    if (tests == 0 && feature.kind > chosen.adds) chosen.adds = feature.kind;
    if (tests < kAmpleTests) ++tests;
  }
  for (const Measure& measure : observation->behaviour.measures) {
    if (observation->size > SizeClass::Medium && gain_in(measure) > 0) chosen.is_heavier = true;
    float& highest = highest_[measure.key];
    highest = std::max(highest, measure.value);
  }
  return chosen;
}

std::vector<ChosenInput> TestChoice::choose(bool small, std::size_t count) {
  std::vector<ObservationPtr> inputs = corpus_.found();
  std::erase_if(inputs, [&](const ObservationPtr& input) { return input->is_small() != small; });
  // A worth only falls, so an old one is an upper bound.
  using Appraisal = std::pair<double, std::size_t>;
  std::priority_queue<Appraisal> queue;
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    queue.emplace(worth_of(*inputs[index]), index);
  }
  std::vector<ChosenInput> chosen;
  while (chosen.size() < count && !queue.empty()) {
    std::priority_queue<Appraisal> updated;
    while (!queue.empty() && updated.size() <= kMostAppraisals / count &&
           (updated.empty() || updated.top() < queue.top())) {
      const std::size_t index = queue.top().second;
      queue.pop();
      if (const double worth = worth_of(*inputs[index]); worth > 0) updated.emplace(worth, index);
    }
    if (updated.empty()) break;
    chosen.push_back(take(inputs[updated.top().second]));
    for (updated.pop(); !updated.empty(); updated.pop()) queue.push(updated.top());
  }
  return chosen;
}

}  // namespace gavel

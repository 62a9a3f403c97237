#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "judge/coverage/corpus.hpp"

namespace gavel {

/// An input that adds something to the tests.
struct ChosenInput {
  ObservationPtr observation;
  /// The most important kind of feature that no test before it has.
  Feature::Kind adds = Feature::Kind::Path;
  bool is_heavier = false;  ///< Some measure is well above that of every test before it.

  bool is_essential() const { return adds >= Feature::Kind::Comparison; }
};

/// Chooses from a corpus, one by one, the input that adds the most to the problem's tests and the
/// earlier choices. A feature is worth more the rarer it is. It keeps some worth after one test has
/// it, because one test that reaches a mistake often fails to show it.
class TestChoice {
 public:
  /// The corpus must outlive it.
  explicit TestChoice(const Corpus& corpus);

  /// Up to `count` of the small or of the large inputs, the best first. Each has something new.
  std::vector<ChosenInput> choose(bool small, std::size_t count);

 private:
  /// 0 if the input has nothing new.
  double worth_of(const Observation& observation) const;
  double gain_in(const Measure& measure) const;
  ChosenInput take(const ObservationPtr& observation);

  const Corpus& corpus_;
  std::vector<std::uint8_t> tests_with_ = std::vector<std::uint8_t>(Feature::kSlots);
  std::unordered_map<std::uint32_t, float> highest_;  ///< By measure.
};

}  // namespace gavel

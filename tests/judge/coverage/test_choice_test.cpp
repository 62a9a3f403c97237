#include "judge/coverage/test_choice.hpp"

#include <gmock/gmock.h>

namespace gavel::testing {
namespace {

using Kind = Feature::Kind;

ObservationPtr observation_of(const std::string& input, std::vector<Feature> features,
                              float cost = 0) {
  Observation observation{.test = with_input({}, input),
                          .size = cost > 0 ? SizeClass::Full : SizeClass::Tiny,
                          .behaviour = {std::move(features)}};
  observation.test.answer = Blob();
  if (cost > 0) observation.behaviour.measures = {{total_cost_key(SizeClass::Full), cost, 40}};
  return std::make_shared<const Observation>(std::move(observation));
}

TEST(TestChoice, TakesWhatThePresentTestsLackTheEssentialFirst) {
  Corpus corpus;
  corpus.add_present(observation_of("present", {{1, Kind::Code}}));
  EXPECT_EQ(corpus.add(observation_of("same", {{1, Kind::Code}})), Corpus::Novelty::None);
  corpus.add(observation_of("details", {{2, Kind::Detail}, {3, Kind::Detail}}));
  corpus.add(observation_of("half", {{4, Kind::Code}}));
  corpus.add(observation_of("whole", {{4, Kind::Code}, {5, Kind::AnswerKind}}));

  const std::vector<ChosenInput> chosen = TestChoice(corpus).choose(true, 10);
  ASSERT_EQ(chosen.size(), 2);
  EXPECT_EQ(chosen[0].observation->test.input->read(), "whole");
  EXPECT_EQ(chosen[0].adds, Kind::AnswerKind);
  EXPECT_EQ(chosen[1].observation->test.input->read(), "details");
  EXPECT_FALSE(chosen[1].is_essential());
}

TEST(TestChoice, TakesTheCostliestInputOnlyIfItIsClearlyCostlier) {
  for (const float cost : {1100.0F, 3000.0F}) {
    Corpus corpus;
    corpus.add_present(observation_of("present", {}, 1000));
    corpus.add(observation_of("a little", {}, 1050));
    corpus.add(observation_of("more", {}, cost));
    EXPECT_EQ(corpus.costliest(SizeClass::Full)->test.input->read(), "more");
    EXPECT_EQ(TestChoice(corpus).choose(true, 10).size(), cost > 2000 ? 1 : 0);
  }
}

TEST(ValuesIn, CountsNumbersAndLetters) {
  EXPECT_EQ(values_in("2 -15 3.25\nabc\n#.#\n"), 9);
  EXPECT_EQ(values_in(std::string(30, '1')), 30);
}

}  // namespace
}  // namespace gavel::testing

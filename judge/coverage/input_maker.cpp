#include "judge/coverage/input_maker.hpp"

#include <algorithm>
#include <cmath>

#include "generators/spec/cases.hpp"
#include "generators/spec/mutate.hpp"
#include "generators/spec/resize.hpp"

namespace gavel {
namespace {

/// Editing holds an input's values in memory several times over.
constexpr Bytes kLargestEditedInput = 3 * kMiB;

/// In a scored problem, the last group has the widest bounds.
std::string widest_group(const Problem& problem) {
  const auto last =
      std::ranges::find_if_not(problem.tests.rbegin(), problem.tests.rend(), &Test::sample);
  return problem.scored && last != problem.tests.rend() ? last->group : "";
}

}  // namespace

InputMaker::InputMaker(Referee& referee)
    : referee_(referee),
      spec_(referee.problem().input_spec.get()),
      source_(referee, widest_group(referee.problem())),
      pattern_(source_.draw(0, kFullSize, false)) {
  if (spec_ != nullptr) candidates_.emplace(*spec_, pattern_.spec_group);
}

std::optional<Test> InputMaker::made(Test test) const {
  try {
    referee_.maker().make_input(test);
  } catch (const UserError&) {
    // Not every combination of settings has an input.
    return std::nullopt;
  }
  // A generator's output holds a descriptor, and a search keeps thousands of inputs.
  if (std::holds_alternative<GeneratorCall>(test.recipe)) {
    return with_input(test, test.input->read());
  }
  return test;
}

std::optional<Test> InputMaker::test_of(const std::optional<std::string>& input) const {
  if (!input) return std::nullopt;
  return with_input(pattern_, *input);
}

std::optional<Test> InputMaker::generated(const spec::Request& request) const {
  Test test = pattern_;
  test.recipe = request;
  return made(std::move(test));
}

std::optional<Test> InputMaker::fresh(gen::Random& random, std::int64_t size) const {
  const std::uint64_t seed = random.next();
  const bool has_generators = !referee_.problem().generators.empty();
  if (!candidates_ || (has_generators && random.chance(1, 3))) {
    return made(source_.draw(seed, size));
  }
  if (size == kFullSize) return generated(candidates_->varied(seed, 0));
  return generated(candidates_->with_one_case(candidates_->varied(seed, size)));
}

std::vector<spec::Request> InputMaker::missing_textbook_tests() const {
  if (!candidates_) return {};
  std::vector<spec::Request> requests;
  for (const spec::NamedRequest& textbook_test : candidates_->textbook_tests()) {
    const auto is_same = [&](const Test& test) {
      const auto* request = std::get_if<spec::Request>(&test.recipe);
      return request != nullptr && request->settings == textbook_test.request.settings;
    };
    if (std::ranges::none_of(referee_.problem().tests, is_same))
      requests.push_back(textbook_test.request);
  }
  return requests;
}

std::optional<Test> InputMaker::edited(gen::Random& random, const Observation& parent) const {
  if (spec_ == nullptr || parent.test.input->size() > kLargestEditedInput) return std::nullopt;
  const std::string& group = pattern_.spec_group;
  std::optional<std::string> input = parent.test.input->read();
  for (std::int64_t edits = parent.is_small() ? random.skewed(1, 3) : 1; input && edits > 0;
       --edits) {
    const std::uint64_t seed = random.next();
    input = random.chance(1, 2)
                ? spec::mutate(*spec_, *input, seed, group)
                : spec::mutate_relations(*spec_, *input, seed, parent.behaviour.gaps, group);
  }
  return test_of(input);
}

std::optional<Test> InputMaker::enlarged(gen::Random& random, const Observation& parent) const {
  if (spec_ == nullptr) return std::nullopt;
  const auto* request = std::get_if<spec::Request>(&parent.test.recipe);
  if (request != nullptr && random.chance(2, 3)) {
    return generated(candidates_->at_full_size(*request));
  }
  const std::string input = parent.test.input->read();
  const spec::Growth growth = random.chance(1, 2) ? spec::Growth::Repeat : spec::Growth::Stretch;
  // Each size stops at its bound. A smaller factor suits sizes whose product or sum has a bound.
  const double most = static_cast<double>(candidates_->bytes_at(0)) / (1 + values_in(input));
  for (const double factor : {most, most / 8, std::sqrt(most), std::sqrt(most) / 3}) {
    const std::optional<std::string> grown =
        spec::grown(*spec_, input, std::max<std::int64_t>(2, std::llround(factor)), growth,
                    pattern_.spec_group);
    if (grown) return test_of(grown);
  }
  return std::nullopt;
}

std::optional<Test> InputMaker::reshaped(gen::Random& random, const Observation& parent) const {
  const auto* known = std::get_if<spec::Request>(&parent.test.recipe);
  if (known == nullptr || known->group != pattern_.spec_group) return std::nullopt;
  spec::Request request = *known;
  request.seed = random.next();
  const auto others = candidates_->varied(request.seed, request.size).settings;
  for (std::int64_t changes = random.between(1, 2); changes > 0 && !others.empty(); --changes) {
    const auto setting = random.pick(others);
    std::erase_if(request.settings, [&](const auto& old) { return old.first == setting.first; });
    request.settings.push_back(setting);
  }
  return generated(request);
}

std::optional<Test> InputMaker::halfway(const Observation& one, const Observation& other) const {
  if (spec_ == nullptr || one.test.input->size() > kLargestEditedInput) return std::nullopt;
  return test_of(
      spec::halfway(*spec_, one.test.input->read(), other.test.input->read(), pattern_.spec_group));
}

std::vector<Test> InputMaker::cases_of(const Test& test) const {
  if (spec_ == nullptr || test.input->size() > kLargestEditedInput) return {};
  std::vector<Test> cases;
  for (const std::string& input : spec::split_cases(*spec_, test.input->read(), test.spec_group)) {
    cases.push_back(with_input(test, input));
  }
  return cases;
}

}  // namespace gavel

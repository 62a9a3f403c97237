#include "judge/testdata/plan/choose_plan.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "generators/spec/cases.hpp"
#include "generators/spec/generate.hpp"
#include "generators/spec/validate.hpp"
#include "judge/base/text.hpp"
#include "judge/package/input_yaml.hpp"
#include "judge/testdata/plan/large_inputs.hpp"
#include "judge/testdata/plan/quoted_words.hpp"
#include "judge/testdata/plan/selection.hpp"
#include "judge/testdata/plan/small_inputs.hpp"

namespace gavel {
namespace {

/// A run of a compiled reference costs a millisecond, of Python 30 and of Java 150.
int rounds_for(Toolchain& toolchain, const Problem& problem) {
  if (!has_plain_outputs(problem) || !problem.reference) return 2;
  const Language& language = toolchain.language_of(*problem.reference, Role::Owner);
  return language.java_classes ? 2 : language.interpreted ? 3 : 4;
}

class PlanChooser {
 public:
  PlanChooser(Toolchain& toolchain, CachedMaker& maker, const Problem& problem, const Test& pattern,
              std::size_t most)
      : maker_(maker),
        problem_(problem),
        pattern_(pattern),
        most_(most),
        pool_(toolchain, maker.maker(), problem, pattern),
        requests_(*problem.input_spec, pattern.spec_group) {}

  ChosenPlan choose(int rounds, const Progress& progress) {
    refuse_if_too_large();
    add_samples();
    const bool tried_all = add_small_inputs(pool_, requests_, rounds, progress);
    if (progress) progress("Trying large inputs", 0, 0);
    choose_named();
    choose_large(tried_all);
    if (tried_all) choose_with_quoted_words();
    choose_packed();
    choose_small();
    if (chosen_.empty()) {
      throw UserError(pool_.reference_failure().value_or(Diagnostic{
          pattern_.origin, "no valid input could be made: " + pool_.first_refusal(),
          "State that rule in input.yaml, or write a generator and name it in tests.yaml."}));
    }
    if (!tried_all) {
      warn("the reference solution is slow on small inputs, so fewer of them were tried",
           "Name a faster one under 'reference' in tests.yaml, if there is one.");
    }
    for (const std::string& capped : requests_.capped_sizes()) {
      warn(capped + ", because a rule compares all pairs of its lines",
           "Write a generator for larger tests, and name it in tests.yaml.");
    }
    if (const auto failure = pool_.reference_failure()) plan_.notes.push_back(*failure);
    return finished_plan();
  }

 private:
  /// This many hundredths of the plan, and at least one test.
  std::size_t share(std::size_t percent) const {
    return std::max<std::size_t>(1, most_ * percent / 100);
  }
  std::size_t room() const { return most_ - std::min(most_, chosen_.size()); }

  void warn(const std::string& message, const std::string& remedy) {
    plan_.notes.push_back({{}, message, remedy, Severity::Warning});
  }

  bool is_free(const Candidate* candidate) const {
    return !candidate->is_excluded &&
           std::ranges::count(chosen_, candidate, &NamedCandidate::candidate) == 0;
  }

  void add_texts(const std::vector<std::string>& texts,
                 const std::function<void(Candidate&)>& on_made) {
    std::vector<CandidatePool::Proposal> proposals;
    for (const std::string& text : texts) proposals.emplace_back([&text] { return text; });
    for (const CandidatePool::Outcome& outcome : pool_.add(proposals)) {
      if (outcome.candidate != nullptr) on_made(*outcome.candidate);
    }
  }

  /// If the largest input passes the limit on size, dozens of others come close to it. Making
  /// those would take minutes and gigabytes, for a plan that lacks its most important test.
  void refuse_if_too_large() const {
    const std::vector<spec::NamedRequest> bounds = requests_.boundaries();
    const auto largest = std::ranges::find(bounds, "max", &spec::NamedRequest::name);
    if (largest == bounds.end()) return;
    try {
      spec::generate_briefly(*problem_.input_spec, largest->request);
    } catch (const spec::TooLarge& error) {
      const spec::SpecError fault(error.place(), error.what(),
                                  "Lower the bounds, or name smaller tests in tests.yaml.");
      throw to_user_error(fault, problem_.root / "input.yaml", pattern_.origin);
    } catch (const spec::SpecError&) {
      return;  // choose_named() reports it, if no other seed helps.
    }
  }

  /// The samples are often the only inputs with a rare kind of answer, so edits start from them
  /// too.
  void add_samples() {
    const spec::Spec& input_spec = pool_.input_spec();
    std::vector<std::string> samples;
    for (const Test& test : problem_.tests) {
      if (!test.sample || !test.input || test.input->size() > kLongestEditedInput) continue;
      const std::string text = test.input->read();
      if (spec::validate(input_spec, text, {.group = pool_.group()})) continue;
      samples.push_back(text);
      std::ranges::move(spec::split_cases(input_spec, text, pool_.group()),
                        std::back_inserter(samples));
    }
    add_texts(samples, [](Candidate& sample) { sample.is_excluded = true; });
  }

  void choose_named() {
    const NamedInputs bounds = add_named_inputs(pool_, requests_.boundaries(), share(30));
    const NamedInputs textbook_tests =
        add_named_inputs(pool_, requests_.textbook_tests(), share(24));
    for (const NamedInputs* inputs : {&bounds, &textbook_tests}) {
      for (const NamedCandidate& named : inputs->made) {
        if (is_free(named.candidate) && room() > 0 && pool_.confirm({named.candidate}))
          chosen_.push_back(named);
      }
      if (inputs->left_out.empty()) continue;
      warn(fmt::format("the default plan leaves out {} ({}: {})",
                       shortened(joined(inputs->left_out, ", "), 120), inputs->left_out[0],
                       inputs->first_refusal),
           "If such inputs are legal, write a generator for them and name it in tests.yaml.");
    }
  }

  /// Picks until the validators have passed all that was picked.
  std::vector<Candidate*> pick_valid(const std::vector<Candidate*>& among, std::size_t count) {
    for (;;) {
      std::vector<Candidate*> usable;
      std::ranges::remove_copy_if(among, std::back_inserter(usable), &Candidate::is_excluded);
      Selection selection(std::move(usable));
      for (const NamedCandidate& named : chosen_) selection.count_as_picked(named.candidate);
      std::vector<Candidate*> picked = selection.pick(count);
      if (pool_.confirm(picked)) return picked;
    }
  }

  void choose_as(const std::string& stem, std::vector<Candidate*> picked) {
    std::ranges::stable_sort(picked, {},
                             [](const Candidate* one) { return one->test.input->size(); });
    for (std::size_t index = 0; index < picked.size(); ++index) {
      chosen_.push_back({fmt::format("{}-{}", stem, index + 1), picked[index]});
    }
  }

  void choose_large(bool reference_is_quick) {
    // Where the largest input is short, more candidates cost little.
    const bool is_cheap =
        reference_is_quick && requests_.bytes_at(0) <= static_cast<std::int64_t>(64 * kKiB);
    std::vector<Candidate*> large = add_large_inputs(pool_, requests_, share(is_cheap ? 60 : 30));
    for (const NamedCandidate& named : chosen_) {
      if (std::ranges::count(large, named.candidate) == 0) large.push_back(named.candidate);
    }
    choose_as("large", pick_valid(large, std::min(share(15), room())));
  }

  void choose_with_quoted_words() {
    if (!problem_.reference) return;
    std::vector<Candidate*> made = add_inputs_with_quoted_words(pool_, *problem_.reference);
    std::erase_if(made, [&](const Candidate* one) { return !is_free(one); });
    choose_as("words", pick_valid(made, std::min(share(20), room() / 2)));
  }

  std::vector<Candidate*> small_candidates() {
    std::vector<Candidate*> small;
    for (Candidate& candidate : pool_.all()) {
      const spec::Request* request = candidate.request();
      if (request == nullptr || request->size > 0) small.push_back(&candidate);
    }
    return small;
  }

  /// An input of many test cases has room for far more of the small candidates.
  void choose_packed() {
    constexpr std::size_t kMostPackedCases = 500;
    constexpr Bytes kLongestPackedCase = 300;
    if (!requests_.has_cases()) return;
    std::vector<Candidate*> short_ones;
    std::ranges::copy_if(small_candidates(), std::back_inserter(short_ones), [](auto* one) {
      return !one->is_excluded && one->test.input->size() <= kLongestPackedCase;
    });
    std::vector<std::string> packs;
    std::vector<std::string> cases;
    Bytes size = 0;
    const auto pack = [&] {
      std::ranges::move(spec::pack_cases(pool_.input_spec(), cases, pool_.group()),
                        std::back_inserter(packs));
      cases.clear();
      size = 0;
    };
    for (const Candidate* one : Selection(short_ones).pick(kMostPackedCases)) {
      if (size + one->test.input->size() > kLongestEditedInput) pack();
      size += one->test.input->size();
      cases.push_back(one->test.input->read());
    }
    pack();
    packs.resize(std::min({packs.size(), share(20), room()}));
    std::vector<Candidate*> made;
    add_texts(packs, [&](Candidate& packed) {
      if (is_free(&packed) && std::ranges::count(made, &packed) == 0) made.push_back(&packed);
    });
    choose_as("packed", pick_valid(made, made.size()));
  }

  void choose_small() {
    const std::size_t count = requests_.has_cases() ? std::min(room(), share(15)) : room();
    const std::size_t before = chosen_.size();
    choose_as("small", pick_valid(small_candidates(), count));
    // Small tests come first, so that the first failure is one that a person can read.
    std::rotate(chosen_.begin(), chosen_.begin() + before, chosen_.end());
  }

  ChosenPlan finished_plan() {
    for (const auto& [name, candidate] : chosen_) {
      maker_.remember(candidate->test);
      ChosenTest& test = plan_.tests.emplace_back(ChosenTest{.name = name});
      if (const spec::Request* request = candidate->request()) {
        test.request = *request;
      } else {
        test.text = candidate->test.input->read();
      }
    }
    return std::move(plan_);
  }

  CachedMaker& maker_;
  const Problem& problem_;
  const Test& pattern_;
  std::size_t most_;
  CandidatePool pool_;
  spec::Candidates requests_;
  std::vector<NamedCandidate> chosen_;
  ChosenPlan plan_;
};

}  // namespace

ChosenPlan choose_plan(Toolchain& toolchain, CachedMaker& maker, const Problem& problem,
                       const Test& pattern, std::size_t most, const Progress& progress) {
  return PlanChooser(toolchain, maker, problem, pattern, most)
      .choose(rounds_for(toolchain, problem), progress);
}

}  // namespace gavel

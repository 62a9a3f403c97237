#include "judge/search/inferred_format.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "judge/base/text.hpp"
#include "judge/package/input_yaml.hpp"
#include "judge/testdata/test_maker.hpp"

namespace gavel {
namespace {

constexpr std::array<std::int64_t, 12> kProbeSizes = {1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 6, 10};
/// The probes are tiny, so a validator that takes longer is stuck on one that it does not expect.
constexpr Duration kProbeTime = std::chrono::seconds(2);
/// Text that no validator should accept. One that does is only a placeholder.
constexpr const char* kNonsense = "\x01 ? nonsense -\n\n\n\x02";

std::vector<spec::KnownInput> inputs_of(const std::vector<Test>& tests) {
  std::vector<spec::KnownInput> inputs;
  inputs.reserve(tests.size());
  for (const Test& test : tests) {
    if (!test.files.empty()) throw spec::NothingFits(test.name + " comes with files of its own");
    inputs.push_back({test.name, test.input.value().read(), test.sample});
  }
  return inputs;
}

spec::DraftOptions draft_options(FormatUse use, bool is_validated) {
  using Bounds = spec::DraftOptions::Bounds;
  return {.bounds = use == FormatUse::Draft          ? Bounds::Rounded
                    : use == FormatUse::OwnersSearch ? Bounds::Seen
                                                     : Bounds::Discreet,
          .keeps_size_two = !is_validated,
          .search_group = use != FormatUse::Draft && !is_validated};
}

/// A secret test, since a sample's validator may get other arguments.
Test typical_test(const Problem& problem) { return with_input(problem.tests.back(), ""); }

bool refuses_nonsense(Toolchain& toolchain, Problem problem) {
  problem.input_spec = nullptr;
  try {
    return TestMaker(toolchain, problem)
        .validate(with_input(typical_test(problem), kNonsense), kProbeTime)
        .has_value();
  } catch (const UserError&) {
    // A validator that does not compile refuses everything. The probes say why.
    return true;
  }
}

/// Tries a few small inputs of the draft on the validators.
InferredFormat probe(Toolchain& toolchain, const Problem& original, std::string yaml) {
  const Problem problem = with_input_yaml(original, yaml);
  TestMaker maker(toolchain, problem);
  std::array<std::string, kProbeSizes.size()> refusals;
  parallel_for(refusals.size(), toolchain.sandbox().jobs(), [&](std::size_t index) {
    Test test = typical_test(problem);
    test.recipe = spec::Request{.seed = index, .size = kProbeSizes[index]};
    try {
      maker.make_input(test);
      if (const auto fault = maker.validate(test, kProbeTime)) {
        refusals[index] = fault->validator + " refuses it: " + fault->message;
      }
    } catch (const UserError& error) {
      refusals[index] = error.diagnostic().message;
    }
  });
  InferredFormat format{.yaml = std::move(yaml), .probes = refusals.size()};
  for (const std::string& refusal : refusals) {
    if (refusal.empty()) ++format.valid_probes;
    if (format.refusal.empty()) format.refusal = shortened(refusal, 500);
  }
  return format;
}

/// The widest draft of which the validators accept about as much as of any.
InferredFormat widest_valid_draft(Toolchain& toolchain, const Problem& problem,
                                  const spec::InferredSpec& inferred, spec::DraftOptions options) {
  InferredFormat best = probe(toolchain, problem, inferred.draft(options));
  std::string tried = best.yaml;
  for (const std::int64_t size :
       {std::int64_t{2}, std::int64_t{3}, std::int64_t{4}, spec::DraftOptions::kAsTested}) {
    spec::DraftOptions larger = options;
    larger.least_size = size;
    const std::string yaml = inferred.draft(larger);
    if (best.valid_probes == best.probes || std::exchange(tried, yaml) == yaml) continue;
    InferredFormat other = probe(toolchain, problem, yaml);
    if (other.valid_probes < std::min(best.valid_probes + 2, best.probes)) continue;
    best = std::move(other);
    options = larger;
  }
  options.weak_rules = false;
  const std::string yaml = inferred.draft(options);
  if (yaml == best.yaml) return best;
  InferredFormat wider = probe(toolchain, problem, yaml);
  return wider.valid_probes >= best.valid_probes ? wider : best;
}

}  // namespace

InferredFormat infer_format(Toolchain& toolchain, const Problem& problem, FormatUse use) {
  std::vector<Test> tests = problem.tests;
  TestMaker maker(toolchain, problem);
  parallel_for(tests.size(), toolchain.sandbox().jobs(), [&](std::size_t index) {
    if (!tests[index].input) maker.make_input(tests[index]);
  });
  const spec::InferredSpec inferred(inputs_of(tests));
  const bool is_validated = refuses_nonsense(toolchain, problem);
  const spec::DraftOptions options = draft_options(use, is_validated);
  InferredFormat format;
  try {
    format = is_validated ? widest_valid_draft(toolchain, problem, inferred, options)
                          : probe(toolchain, problem, inferred.draft(options));
  } catch (const UserError& error) {
    throw spec::NothingFits("input.yaml cannot state the tests' format: " +
                            error.diagnostic().message);
  }
  format.doubts = inferred.doubts();
  format.is_validated = is_validated;
  return format;
}

bool has_inferable_format(const Problem& problem) {
  try {
    const spec::InferredSpec inferred(inputs_of(problem.tests));
    const bool is_validated = !problem.input_validators.empty();
    return (is_validated || inferred.doubts().empty()) &&
           !inferred.draft(draft_options(FormatUse::StudentsSearch, is_validated)).empty();
  } catch (const spec::NothingFits&) {
    return false;
  }
}

Problem with_input_yaml(Problem problem, const std::string& yaml) {
  problem.input_spec_source = Blob::of_text(yaml);
  problem.input_spec = read_input_spec(parse_yaml(yaml, "the inferred input.yaml"));
  for (Test& test : problem.tests) {
    test.recipe = {};
    test.spec_group.clear();
  }
  return problem;
}

}  // namespace gavel

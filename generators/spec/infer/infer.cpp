#include "generators/spec/infer.hpp"

#include <algorithm>

#include "generators/spec/infer/findings.hpp"

namespace gavel::spec {
namespace {

/// Positions in the tests are kept in 32 bits.
constexpr std::size_t kMostInferredBytes = std::size_t{1} << 31;
/// Half of what a spec may declare, since such a layout is a list of lines and no format.
constexpr std::size_t kMostInferredValues = 250;

/// Small tests come first everywhere, since they refute most guesses at little cost.
std::vector<KnownInput> smallest_first(std::vector<KnownInput> inputs) {
  if (inputs.empty()) throw NothingFits("the problem has no tests");
  std::size_t bytes = 0;
  for (const KnownInput& input : inputs) bytes += input.text.size();
  if (bytes > kMostInferredBytes) throw NothingFits("the tests have more than 2 GiB");
  if (std::ranges::all_of(inputs, [](const KnownInput& input) {
        return input.text.find_first_not_of(" \t\r\n") == std::string::npos;
      })) {
    throw NothingFits("the tests' inputs are empty");
  }
  for (const KnownInput& input : inputs) {
    const std::size_t first_return = input.text.find('\r');
    if (input.text.find('\n') == std::string::npos && first_return < input.text.size() - 1) {
      throw NothingFits("the lines of " + input.name + " end with CR alone");
    }
  }
  std::ranges::stable_sort(inputs, {}, [](const KnownInput& input) { return input.text.size(); });
  return inputs;
}

}  // namespace

struct InferredSpec::State {
  explicit State(std::vector<KnownInput> tests)
      : inputs(smallest_first(std::move(tests))), fit(inference::fit_layout(inputs)) {}

  std::vector<KnownInput> inputs;
  inference::Fit fit;
  inference::Findings findings;
};

InferredSpec::InferredSpec(std::vector<KnownInput> inputs)
    : state_(std::make_unique<State>(std::move(inputs))) {
  const inference::Fit& fit = state_->fit;
  inference::Findings& findings = state_->findings;
  if (fit.observations.order().size() > kMostInferredValues) {
    throw NothingFits("the tests' lines follow no known pattern");
  }
  const auto ids = static_cast<std::size_t>(fit.layout.ids);
  findings.names.resize(ids);
  findings.terms.resize(ids);
  findings.values.resize(ids);
  findings.items.resize(ids);
  inference::find_relations(fit, findings);
  inference::choose_names(fit, findings);
  inference::find_text_rules(fit, state_->inputs, findings);
  inference::find_list_rules(fit, findings);
  inference::find_doubts(fit, state_->inputs, findings);
}

InferredSpec::~InferredSpec() = default;

std::string InferredSpec::draft(const DraftOptions& options) const {
  return inference::write_draft(state_->fit, state_->inputs, state_->findings, options);
}

const std::vector<std::string>& InferredSpec::doubts() const { return state_->findings.doubts; }

}  // namespace gavel::spec

#pragma once

#include <string>
#include <vector>

#include "generators/spec/infer.hpp"
#include "judge/model/problem.hpp"
#include "judge/toolchain/toolchain.hpp"

namespace gavel {

/// What an inferred spec is for.
enum class FormatUse {
  Draft,           ///< A person edits it.
  OwnersSearch,    ///< Inputs are drawn from it, within the bounds of the tests.
  StudentsSearch,  ///< Likewise, but whoever sees them must learn nothing of a secret test.
};

/// An input.yaml that was inferred from a problem's tests, and how far it can be trusted.
struct InferredFormat {
  std::string yaml;
  std::vector<std::string> doubts;  ///< As `spec::InferredSpec::doubts`.
  /// The problem has a validator that runs on this machine and refuses nonsense.
  bool is_validated = false;
  /// How many small inputs Gavel tried to generate from the spec, and how many came out valid.
  std::size_t probes = 0;
  std::size_t valid_probes = 0;
  std::string refusal;  ///< Why the first failed probe was not made or not valid.
};

/// Infers a spec from the tests, making the inputs that they lack. The validators decide how small
/// sizes may be, and whether to keep rules that the tests may follow by chance. Throws
/// spec::NothingFits, and UserError if a generator fails.
InferredFormat infer_format(Toolchain& toolchain, const Problem& problem, FormatUse use);

/// Whether the tests have a format that a search for students could use. It runs no program, and so
/// may be wrong where the validators refuse all that the format gives. The tests must be made.
bool has_inferable_format(const Problem& problem);

/// The problem with this text as its input.yaml, and with tests that no longer name recipes.
/// Throws UserError.
Problem with_input_yaml(Problem problem, const std::string& yaml);

}  // namespace gavel

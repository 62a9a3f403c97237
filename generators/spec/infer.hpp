#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace gavel::spec {

/// The input of one of a problem's tests.
struct KnownInput {
  std::string name;
  std::string text;
  bool is_public = false;  ///< Contestants can see it.
};

/// No spec fits the tests. The message is a clause that says what stood in the way.
class NothingFits : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The group of an inferred spec that a search draws from when the problem has no validator. If the
/// least size in the tests is at most 4 and a secret test has it, that is probably the problem's
/// own minimum. The group keeps that minimum, while the rest of the spec lets sizes go lower.
inline constexpr const char* kSearchGroup = "search";

struct DraftOptions {
  enum class Bounds {
    Rounded,  ///< Outwards to the next round number, for a person to edit.
    Seen,     ///< Exactly the least and the greatest value of the tests.
    /// Inwards to a round number, and without words that only a few secret tests hold. Such a spec
    /// gives no secret test away, and need not fit them.
    Discreet,
  };
  static constexpr std::int64_t kAsTested = std::numeric_limits<std::int64_t>::max();

  Bounds bounds = Bounds::Rounded;
  /// The draft lets counts and lengths go down to this, even if no test is that small.
  std::int64_t least_size = 1;
  /// Whether to state rules that hold in all tests, but may do so by chance.
  bool weak_rules = true;
  /// Whether a size stays at least 2 if that is the least in the tests, as it is in many problems.
  bool keeps_size_two = false;
  /// Whether to add `kSearchGroup`.
  bool search_group = false;
};

/// The simplest format that a problem's tests have in common. The tests may have the faults of
/// white space that `tidy` (tidy.hpp) mends.
class InferredSpec {
 public:
  /// Deterministic. Throws NothingFits.
  explicit InferredSpec(std::vector<KnownInput> inputs);
  ~InferredSpec();

  /// The text of an input.yaml.
  std::string draft(const DraftOptions& options = {}) const;

  /// Signs of rules that the tests keep and that the draft cannot state, one clause each. Inputs
  /// that are generated from such a draft are probably not legal.
  const std::vector<std::string>& doubts() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gavel::spec

#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "generators/spec/request.hpp"
#include "judge/base/diagnostics.hpp"
#include "judge/model/program.hpp"

namespace gavel {

/// Runs one of `Problem::generators`.
struct GeneratorCall {
  std::string generator;
  /// Final arguments, except that `{seed}` stands for `seed`. A search varies the seed.
  std::vector<std::string> args;
  std::uint64_t seed = 0;
  /// How many seeds to try, counting up, while the generator fails.
  int tries = 1;
  /// The input is this file of the generator's working folder if it writes one, else its output.
  /// A file of the same stem with the extension `.ans` is then the answer.
  std::string output_file;
  /// Put before and after what the generator makes.
  std::string header;
  std::string footer;
};

/// How to make an input. `std::monostate` for a test that is a file.
using Recipe = std::variant<std::monostate, spec::Request, GeneratorCall>;

struct Test {
  std::string name;   ///< "sample/1", "secret/small/open-3".
  std::string group;  ///< Its `Group`; empty for the root.
  bool sample = false;
  Location origin;  ///< The file or the entry that declares it.

  /// testdata/ makes a missing input from the recipe, and a missing answer with the reference.
  Recipe recipe;
  std::optional<Blob> input;
  std::optional<Blob> answer;
  /// If the test belongs to a default plan: the prefix of the names of that plan's tests.
  /// `make_tests` replaces each plan's tests with ones that it chooses by the reference's answers.
  std::string default_plan;
  /// The example submission that makes this answer, if not `Problem::reference`.
  std::string answered_by;
  bool answer_was_made = false;  ///< Set by testdata/.

  std::vector<std::string> args;  ///< The submission's command line.
  std::vector<NamedBlob> files;   ///< Put into the submission's working folder.
  std::vector<std::string> checker_args;
  /// By validator name; the entry "" is for those not named.
  std::map<std::string, std::vector<std::string>> validator_args;
  std::string spec_group;  ///< The group of input.yaml whose bounds the input must keep.

  /// This test's own maximum in a `Sum` group; otherwise the tests share the group's equally.
  std::optional<double> points;

  std::string hint;  ///< Told to whoever fails this test.
  std::string description;
  /// Whoever fails this test may see its data, as if it were a sample.
  bool full_feedback = false;
  /// What a statement shows, where that is not the input and the answer.
  std::optional<Blob> shown_input;
  std::optional<Blob> shown_answer;
  std::optional<Blob> interaction;
  /// What contestants download for a sample, where that is not the input and the answer.
  std::optional<Blob> download_input;
  std::optional<Blob> download_answer;
};

/// A copy of the test with another input, and with no answer yet.
inline Test with_input(Test test, const std::string& input) {
  test.recipe = {};
  test.input = Blob::of_text(input);
  test.answer.reset();
  return test;
}

}  // namespace gavel

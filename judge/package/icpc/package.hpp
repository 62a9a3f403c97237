#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "judge/package/reading.hpp"

namespace gavel {

/// The input validator that an export makes from input.yaml, for judges that cannot read that.
inline constexpr std::string_view kExportedSpecValidator = "input_yaml.cpp";

inline constexpr Bytes kExpansionLimit = 32 * kMiB;
/// The most tests that tests.yaml may ask for, so that their tests.lock stays within the limits of
/// a YAML file.
inline constexpr std::size_t kPlannedTestLimit = 10'000;

/// `problem_format_version`. Real packages mix the versions' features, so the readers go by what is
/// present, and ask this only where the same thing has two meanings.
enum class Edition { Legacy, Draft, Current };

/// An ICPC package while it is being read. icpc/package.cpp calls the steps below in order.
struct IcpcPackage {
  explicit IcpcPackage(const PackageFiles& source) : files(source) {}

  const PackageFiles& files;
  Problem problem;

  Edition edition = Edition::Legacy;
  bool interactive = false;
  bool custom_validation = false;  ///< problem.yaml says that there is an output validator.
  std::vector<std::string> validator_flags;
  /// By "name" and by "name.variant".
  std::map<std::string, std::string> constants;
  /// Keys of testdata.yaml that the oldest packages have under `grading` in problem.yaml.
  std::vector<Yaml> old_grading;
  /// Groups follow legacy testdata.yaml files, whatever the edition.
  bool legacy_grading = false;
  /// Under legacy grading, any failed test makes the verdict, as it does in the other formats.
  bool first_failure_decides = false;
  /// Under legacy grading, whether a submission that is not accepted keeps its score.
  bool rejected_keep_scores = false;
  /// From gavel.yaml: the ids in languages.yaml, by the path of a program.
  std::map<std::string, std::string> program_languages;
  /// Some example states its score with DOMjudge's tag.
  bool has_domjudge_scores = false;

  /// Records a breach of the format: an error in a 2025-09 package, else a warning.
  void add_findings(std::vector<Diagnostic> findings);
  /// Records each unknown key as a breach of the format. A key that looks misspelt also gets a
  /// warning when the problem is judged.
  void check_keys(const Yaml& map, Yaml::Keys known);

  /// Adds `size` to the total of text that settings, constants, counts and includes expand to.
  /// Refuses the package if that total is too large.
  void count_expansion(Bytes size, const Location& location) const;

  /// Replaces each known `<open>name<close>`.
  std::string with_constants(std::string_view text, std::string_view open = "{{",
                             std::string_view close = "}}") const;
  void put_constants(std::vector<NamedBlob>& sources) const;
  /// What gavel.yaml states for the program at this path; otherwise empty.
  std::string language_of(const std::string& path) const;
  /// `read_jury_program`, with the constants put in.
  Program jury_program(const std::string& name) const;

 private:
  mutable Bytes expansion_ = 0;
};

void read_problem_yaml(IcpcPackage& package);
/// The credits, source and licence in problem.yaml.
void read_provenance(IcpcPackage& package, const Yaml& root);
/// domjudge-problem.ini and .timelimit.
void read_domjudge_settings(IcpcPackage& package);
/// Validators, the grader and included files.
void read_jury_programs(IcpcPackage& package);
/// Statements, editorials and attachments.
void read_documents(IcpcPackage& package);
/// The submissions, without their expectations, which depend on the tests.
void read_examples(IcpcPackage& package);
void read_expectations(IcpcPackage& package);

/// The rule that a folder of `submissions/` implies, if it is a known one.
std::optional<Expectation> folder_expectation(const std::string& folder, Edition edition,
                                              bool scored);
/// The rule in a submission's @EXPECTED_RESULTS@ and @EXPECTED_SCORE@ tags.
Expectation tagged_expectation(const Program& submission);

}  // namespace gavel

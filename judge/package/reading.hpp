#pragma once

#include <string>
#include <vector>

#include "judge/model/problem.hpp"
#include "judge/package/package_files.hpp"

namespace gavel {

/// For a problem that states no time limit and has no submission to infer one from.
inline constexpr Duration kDefaultTimeLimit = std::chrono::seconds(2);

/// The remedy in a note about an unused checker. If --checker is given, the loader drops the notes
/// that have this remedy.
inline constexpr const char* kNameTheChecker = "To use it, name it with --checker.";

/// A sound problem of a kind that Gavel does not judge. Among many problems it is skipped.
class UnsupportedProblem : public UserError {
 public:
  using UserError::UserError;
};

// One reader for each family of formats. They throw UserError.

/// The ICPC format in every version, with Gavel's own files and DOMjudge's.
Problem read_icpc_package(const PackageFiles& files);
Problem read_polygon_package(const PackageFiles& files);
Problem read_hydro_package(const PackageFiles& files);
Problem read_plain_tests(const PackageFiles& files);

bool is_hydro_package(const PackageFiles& files);
/// Whether the folder itself holds files that are named as a test's input and its answer are.
bool holds_plain_tests(const PackageFiles& files);

// What the readers share.

/// Reads input.yaml if there is one. A problem in any format may have one.
void read_input_yaml(const PackageFiles& files, Problem& problem);

/// A limit as written in a package. `what` names it in the UserError for an impossible one.
Duration read_time_limit(const std::string& text, Duration unit, const std::string& what,
                         const Location& location);
Bytes read_size_limit(const std::string& text, Bytes unit, const std::string& what,
                      const Location& location);
/// The name of the file that a submission opens in place of a standard stream.
std::string read_stream_name(const std::string& text, const Location& location);

/// For formats that have no output limit: leaves room for any right answer.
void fit_output_limit(Problem& problem, Bytes largest_answer);

/// Adds a solution that must be accepted. The first becomes the reference.
void add_accepted_example(Problem& problem, Program program);

struct SampleText {
  std::string input;
  std::string answer;
  bool operator==(const SampleText&) const = default;
};
/// For formats whose samples are only text in the statement, and so may be mistyped. A test that
/// has a sample's data becomes that sample; the other samples are shown and never judged.
void add_statement_samples(Problem& problem, const std::vector<SampleText>& samples);

/// "zh" if the text has Chinese characters, else "en": for formats that state no language.
std::string language_of_text(std::string_view text);

void add_warning(Problem& problem, Location location, std::string message, std::string remedy);
void add_skipped(Problem& problem, Location location, std::string message, std::string remedy);
/// Notes that a key or a file has no effect. `why` follows a colon.
void add_unused(Problem& problem, Location location, const std::string& what,
                const std::string& why);
/// Likewise, for each of these keys that the map has.
void add_unused_keys(Problem& problem, const Yaml& map, Yaml::Keys keys, const std::string& why);
/// Likewise, for the files that no reader asked for and that nothing else has reported.
void add_unused_files(const PackageFiles& files, Problem& problem);

}  // namespace gavel

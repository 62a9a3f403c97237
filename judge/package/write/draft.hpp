#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/base/yaml.hpp"
#include "judge/package/write.hpp"

namespace gavel {

/// A package that is being written. It holds a copy of the problem and the files to write. The
/// first steps below change the copy into what the format can express, and the later ones make the
/// files from it.
struct PackageDraft {
  Problem problem;
  PackageFormat format = PackageFormat::Native;
  std::map<std::string, NamedBlob> files;
  std::vector<Diagnostic> notes;
  /// By the path of a program, where only gavel.yaml can state its language.
  std::map<std::string, std::string> program_languages;
  /// Groups were turned into legacy ones, whose verdict would otherwise follow other rules.
  bool first_failure_decides = false;

  bool is_legacy() const {
    return format == PackageFormat::Legacy || format == PackageFormat::Domjudge;
  }
  bool has_legacy_groups() const {
    return !problem.groups.empty() && problem.groups[0].aggregation == Aggregation::Grader;
  }

  /// Of two files of one name, the first stays.
  void add(const std::string& name, const Blob& content, bool executable = false);
  void add(const std::string& name, std::string text);
  void add_all(const std::string& folder, const std::vector<NamedBlob>& contents);
  /// As `folder/name`: a file if it is one file of that name, else a folder.
  void add_program(const std::string& folder, const std::string& name, const Program& program);

  void note(std::string message, std::string remedy);
  /// "the legacy format cannot express <what>".
  [[noreturn]] void refuse(const std::string& what, std::string remedy) const;
};

/// Turns the groups into those of the format's own scheme, with the same scores.
void convert_groups(PackageDraft& draft);
void make_legacy_groups(PackageDraft& draft);
void make_current_groups(PackageDraft& draft);
/// Gives each test of the group a subgroup of its own, worth the test's points if it has any.
void isolate_tests(Problem& problem, const std::string& group);

/// Adapts every jury program to the ICPC protocol. Also adds programs for what Gavel does by
/// itself, such as validating by input.yaml.
void adapt_jury_programs(PackageDraft& draft);
/// The built-in comparison as an ICPC output validator. `source` comes first in its one file.
Program comparison_program(std::string source = {});
/// Puts the text of the library's headers in place of the lines that include them.
void bundle_into(std::vector<NamedBlob>& files, std::span<const EmbeddedFile> library);
/// Likewise, for all of the problem's programs.
void bundle_library(Problem& problem, std::span<const EmbeddedFile> library);
/// Renames tests and groups so that the format allows the names and sorts them into judging order.
void lay_out_tests(Problem& problem);

void write_settings(PackageDraft& draft);
void write_documents(PackageDraft& draft);
void write_programs(PackageDraft& draft);
void write_examples(PackageDraft& draft);
void write_tests(PackageDraft& draft);

/// The checker's arguments, if all tests have the same; otherwise none.
std::vector<std::string> shared_checker_flags(const Problem& problem);
/// The same, for a format that refuses the problem otherwise.
const std::vector<std::string>& require_shared_checker_flags(const PackageDraft& draft);
/// The title in that language, or else the usual one.
std::string title_in(const Problem& problem, const std::string& language);
/// The name of the file or the folder that a jury's program is written as.
std::string written_name(const Program& program);
/// "17" for cpp17 or c17; empty for a language that is no standard of C or C++.
std::string standard_year(const std::string& language);
/// `name` with '_' for each byte that the format does not allow.
std::string portable_name(const std::string& name);

/// YAML values, beside `yaml_text`.
std::string yaml_texts(const std::vector<std::string>& texts);
std::string yaml_number(double number);

}  // namespace gavel
